// Filters .bats tests by title, tag and focus.
#pragma once

#include <vector>

#include <whelk/bats/exec/gather.hpp>

namespace whelk::bats {

// Removes the tests that must not run. Returns whether any test has the tag bats:focus, in which
// case only those tests remain.
bool Select(std::vector<SelectedFile>& files, const Filters& filters);

}  // namespace whelk::bats
