// Selects the tests that a set of changed files can affect, for `--changed` and `--watch`.
#pragma once

#include <vector>

#include <whelk/bats/history/test_history.hpp>
#include <whelk/project/work_tree.hpp>

namespace whelk::bats {

// Removes each test that passed last time and that none of the `changed` files can affect.
void KeepAffectedTests(std::vector<SelectedFile>& files, const PathSet& changed,
                       TestHistory& history);

}  // namespace whelk::bats
