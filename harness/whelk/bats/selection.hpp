// Chooses tests by title, tag and focus.
#pragma once

#include <vector>

#include <whelk/bats/exec/gather.hpp>

namespace whelk::bats {

// Removes from `parts` the tests that are not to run. Returns whether some test has bats:focus,
// in which case only those that have it remain.
bool Select(std::vector<SelectedFile>& parts, const Filters& filters);

}  // namespace whelk::bats
