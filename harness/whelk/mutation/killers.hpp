// Finds every test that kills a mutant.
#pragma once

#include <string>
#include <vector>

#include <whelk/mutation/test_bench.hpp>

namespace whelk {

struct Killers {
  // They pass unmutated and fail mutated.
  std::vector<TestCase> killers;
  std::vector<TestCase> all_tests;
  std::vector<TestCase> failing_unmutated;
};

// Takes `mutant.source` for the true text of its file, whatever is on disk. Tries the tests that
// answer to `names`, or without any, all. Throws an Error for a name that none has.
Killers FindKillers(BenchSetup setup, const Mutant& mutant, const std::vector<std::string>& names);

}  // namespace whelk
