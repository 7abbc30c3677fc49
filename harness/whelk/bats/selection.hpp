// Filters .bats tests by line, title, tag and focus, and shuffles them.
#pragma once

#include <vector>

#include <whelk/bats/exec/gather.hpp>

namespace whelk::bats {

// Removes the tests that must not run. Returns whether any test has the tag bats:focus, in which
// case only those tests remain. Throws an Error for a line that is in no test.
bool Select(std::vector<SelectedFile>& files, const Filters& filters);

// Shuffles the files, and the tests of each. A seed gives the same order on every machine.
void Shuffle(std::vector<SelectedFile>& files, std::uint64_t seed);

}  // namespace whelk::bats
