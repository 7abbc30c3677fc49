// Builds the POSIX shell code with which a probe looks at values. None of it has a side effect, or
// fails under `set -u`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whelk/syntax/operators/site.hpp>
#include <whelk/syntax/probes.hpp>

namespace whelk::checks {

// Patterns for `Matches`. A parenthesis may start an extended glob.
inline constexpr std::string_view kGlob = R"(*\**|*\?*|*\[*|*\\*|*\(*)";
inline constexpr std::string_view kEmptyOrBlank = "''|*[[:space:]]*";
inline constexpr std::string_view kNotPlainNumber = "''|*[!0123456789]*|0?*|??????????????????*";

// `value` is text that is valid between double quotes.
ShellCheck Matches(std::string_view value, std::string_view patterns);
ShellCheck Equal(std::string_view value, std::string_view other);
ShellCheck Differ(std::string_view value, std::string_view other);
ShellCheck Both(const ShellCheck& first, const ShellCheck& second);
// Holds if an element of `$@`, or of the array `name`, matches.
ShellCheck AnyElementMatches(std::string_view name, std::string_view patterns);
ShellCheck Exists(std::string_view path);
ShellCheck IsUnset(std::string_view variable);
ShellCheck IsFunctionOrAlias(std::string_view name);
// Holds if one of these letters is in `$-`.
ShellCheck HasOption(std::string_view letters);
ShellCheck SplitsAtMoreThanBlanks();
ShellCheck LastStatusIsFailure();
// Holds if a function has replaced `command`, so that probes do not count their runs.
ShellCheck CannotCount();

// Returns the variable or positional parameter of an expansion. Returns "" if the expansion has a
// subscript or is indirect, or if the shell itself changes the variable, as it does $RANDOM.
std::string_view StableVariableOf(const operators::Site& expansion);

// Returns text that has the value of a word, or of a part of one, when it is put in double quotes.
// Returns nothing if the word may have a side effect, or is too complex.
std::optional<std::string> ValueOf(const operators::Site& word);

// Whether evaluating `statement` may assign a variable that `word` reads, or IFS, before `word`.
bool MayChangeValue(const operators::Site& statement, const operators::Site& word);

}  // namespace whelk::checks
