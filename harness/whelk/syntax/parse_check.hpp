// Asks a real shell whether a script parses.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whelk/process/shell_table.hpp>

namespace whelk {

// The name of the program in the shebang, looking past `env` and `busybox`. Empty for none.
std::string Interpreter(std::string_view source);

// kPosix if the comments that open the script declare sh, dash or ash, by a `shellcheck shell=`
// directive or else by the shebang.
Dialect DeclaredDialect(std::string_view source);

// What the shell says is wrong with `source`, if anything. None of it is executed.
std::optional<std::string> SyntaxError(std::string_view source, Dialect dialect);

}  // namespace whelk
