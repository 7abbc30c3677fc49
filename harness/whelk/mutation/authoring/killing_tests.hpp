// Finds every test that kills a mutant.
#pragma once

#include <string>
#include <vector>

#include <whelk/mutation/run/test_executor.hpp>

namespace whelk {

struct Killers {
  // They pass unmutated and fail mutated.
  std::vector<TestCase> killers{};
  std::vector<TestCase> all_tests{};
  std::vector<TestCase> failing_unmutated{};
  // Only with the mutant, which for a named one is no kill.
  std::vector<TestCase> timing_out{};
};

// Takes `mutant.source` for the true text of its file, whatever is on disk. Tries the tests that
// answer to `names`, or without any, all. Throws an Error for a name that none has.
Killers FindKillers(ExecutorSetup setup, const Mutant& mutant,
                    const std::vector<std::string>& names);

// For each killer, without repeats, its shortest name that stands for no other test but its own
// instances, and for none that fails unmutated.
std::vector<std::string> KillerNames(const Killers& found);

}  // namespace whelk
