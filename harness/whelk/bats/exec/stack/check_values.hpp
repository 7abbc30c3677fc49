// Formats the values of the variables in a failed check.
#pragma once

#include <string>
#include <vector>

namespace whelk::bats {

// Returns one line for NAME=VALUE, or for the NAME of an unset variable.
std::string FormatValue(const std::string& item);

// For values that were read after the check's function had returned: removes those that may have
// been its arguments or local variables. `lines` are those of the function's file.
void KeepGlobalValues(std::vector<std::string>& items, const std::vector<std::string>& lines);

}  // namespace whelk::bats
