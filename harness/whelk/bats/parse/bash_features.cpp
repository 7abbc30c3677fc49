#include <array>

#include <fmt/format.h>

#include <whelk/bats/parse/bash_features.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

struct BashFeature {
  // Extended regular expressions for the shell's message, and for the code. Both must match.
  const char* message;
  const char* code;
  const char* explanation;
};

constexpr const char* kBadSubstitution = "[Bb]ad substitution";
constexpr const char* kSyntaxError = "[Ss]yntax error";
constexpr const char* kUnset = "parameter not set";

constexpr auto kBashFeatures = std::to_array<BashFeature>({
    {"", R"(\$\{#?(stderr_)?lines\[)",
     "`${lines[...]}` needs bash, because it is an array. Use `printf '%s\\n' \"$output\" | sed -n "
     "1p`."},
    {kBadSubstitution, R"(\$\{[#!]?[A-Za-z_0-9]+\[)", "An array needs bash."},
    {kBadSubstitution, "",
     "Expansions such as `${x/a/b}`, `${x:1}`, `${x^^}`, `${!x}` and `${x[0]}` need bash."},
    {kSyntaxError, R"([A-Za-z_0-9]\+?=\()", "An array needs bash."},
    {kSyntaxError, "<<<", "`<<<` needs bash. Use a pipe or a here-document."},
    {kSyntaxError, R"([<>]\()", "Process substitution needs bash. Use a pipe or a file."},
    {kSyntaxError, R"(for *\(\()", "`for ((...))` needs bash. Use `while`."},
    {kSyntaxError, R"(\[\[ )", "This use of `[[ ]]` needs bash. Use `[ ]`, `case` or `grep`."},
    {"[Ss]yntax error|function: not found", "(^|[ ;])function ",
     "The keyword `function` needs bash. Write `name() {`."},
    {R"(\[\[: not found)", "", "`[[ ]]` needs bash. Use `[ ]`, `case` or `grep`."},
    {": source: not found", "", "`source` needs bash. Use `.` or `load`."},
    {R"(\[: .*unexpected operator)", " == ", "`==` in `[ ]` needs bash. Use `=`."},
    {"Illegal option -o pipefail", "", "`set -o pipefail` needs bash."},
    {"export: [Ii]llegal option -f", "", "`export -f` needs bash."},
    {"(ERR|DEBUG|RETURN): (bad trap|invalid signal)", "", "ERR, DEBUG and RETURN traps need bash."},
    {kUnset, R"(\$\{?(BASH[A-Z_]*|PIPESTATUS|FUNCNAME|BATS_TEST_NAMES|RANDOM|SECONDS))",
     "Variables such as `$BASH_SOURCE`, `$PIPESTATUS` and `$RANDOM` need bash."},
    {"not found", R"((^|[ ;])\(\(|[A-Za-z_0-9]\+=)", "`(( ))` and `+=` need bash."},
});

}  // namespace

std::optional<std::string> ExplainBashFeature(std::string_view code, std::string_view output) {
  const auto finds = [](const char* pattern, std::string_view text) {
    return Regex(pattern).Finds(std::string(text));
  };
  for (const BashFeature& feature : kBashFeatures) {
    if (finds(feature.message, output) && finds(feature.code, code)) return feature.explanation;
  }
  for (const std::string& builtin :
       Split("builtin caller compgen declare disown let mapfile popd pushd readarray shopt typeset",
             ' ')) {
    if (Contains(output, ": " + builtin + ": not found"))
      return fmt::format("`{}` needs bash.", builtin);
  }
  if (finds(": (assert|refute)(_(success|failure|output|line|equal|regex))?: not found", output))
    return "If this function is from bats-assert, it needs bash.";
  if (finds(kSyntaxError, output)) return "If bash accepts this syntax, the code needs bash.";
  return std::nullopt;
}

}  // namespace whelk::bats
