// Names the calls of a healthy run so that they can be found again, and lists their faults.
#pragma once

#include <string>
#include <vector>

#include <whelk/sandbox/call.hpp>
#include <whelk/sweep/fault.hpp>

namespace whelk {

// Whether a call with these arguments looks like the one that `pattern` stands for.
bool ArgsMatch(const std::vector<std::string>& pattern, const std::vector<std::string>& args);

// Each tool's absence and each fault of each call. What differs between the two healthy runs is
// left out of the names, and so is the order of the calls.
std::vector<Fault> ListFaults(const Journal& healthy, const Journal& again);

}  // namespace whelk
