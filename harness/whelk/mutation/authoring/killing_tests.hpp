// Finds every test that kills a mutant, for the `killed_by` list that `whelk add` writes.
#pragma once

#include <string>
#include <vector>

#include <whelk/mutation/run/test_executor.hpp>

namespace whelk {

struct KillingTests {
  // The tests that pass without the mutant and fail with it.
  std::vector<TestCase> killers{};
  std::vector<TestCase> all_tests{};
  std::vector<TestCase> failing_unmutated{};
  // The tests that time out only with the mutant. A timeout does not kill a named mutant.
  std::vector<TestCase> timing_out{};
};

// Tries the tests that have one of `names`, or all tests if `names` is empty. Uses `mutant.source`
// as the original text of the file, whatever is on disk. Throws an Error for an unknown name.
KillingTests FindKillingTests(ExecutorSetup setup, const Mutant& mutant,
                              const std::vector<std::string>& names);

// Returns the shortest name of each killing test, without duplicates. A name is used only if it
// matches no other test, and no instance that fails unmutated.
std::vector<std::string> KillerNames(const KillingTests& found);

}  // namespace whelk
