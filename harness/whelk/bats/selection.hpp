// Filters .bats tests by line, title, tag and focus, and shuffles them.
#pragma once

#include <vector>

#include <whelk/bats/exec/selected_file.hpp>
#include <whelk/bats/options.hpp>

namespace whelk::bats {

// Keeps only the tests at the lines of `filters`. Throws an Error for a line that is in no test.
void SelectLines(std::vector<SelectedFile>& files, const Filters& filters);

// Removes the tests that do not meet `criteria`. Returns whether any test has the tag bats:focus,
// in which case only those tests remain.
bool Select(std::vector<SelectedFile>& files, const TestCriteria& criteria);

// Shuffles the files, and the tests of each. A seed gives the same order on every machine.
void Shuffle(std::vector<SelectedFile>& files, std::uint64_t seed);

}  // namespace whelk::bats
