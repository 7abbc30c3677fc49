// Finds the variables that a check such as `[ "$x" -eq 4 ]` reads, so that a failure can show them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <whelk/process/shell_table.hpp>

namespace whelk::bats {

// Returns the first few names in the command, such as `x`, `1`, `#` or `lines[0]`. It omits
// variables that change by themselves, and array elements whose index would have to be evaluated.
std::vector<std::string> CheckedVariables(std::string_view command, Dialect dialect);

// Returns one shell word for each of those names, each after a space. A word expands to NAME=VALUE,
// or to NAME if the variable is not set. Expanding it runs no command and changes nothing.
std::string ValueWords(std::string_view command, Dialect dialect);

}  // namespace whelk::bats
