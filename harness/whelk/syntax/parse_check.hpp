// Detects a script's shell dialect, and checks its syntax with a real shell.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whelk/process/shell_table.hpp>

namespace whelk {

// Returns the first line if it is a shebang, and otherwise "".
std::string_view ShebangOf(std::string_view source);

// Returns the program's name from the shebang, skipping `env` and `busybox`, or "" if there is
// none.
std::string Interpreter(std::string_view source);

// Returns kPosix if the script's opening comments declare sh, dash or ash, in a `shellcheck shell=`
// directive or else in the shebang.
Dialect DeclaredDialect(std::string_view source);

// Returns the shell's error message for `source`, if it has a syntax error. Nothing is executed.
std::optional<std::string> SyntaxError(std::string_view source, Dialect dialect);

}  // namespace whelk
