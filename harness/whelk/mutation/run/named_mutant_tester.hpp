// Gives one named mutant its verdict.
#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/run/test_executor.hpp>

namespace whelk {

// The result of any test with the mutant. It counts as skipped if the test does not pass unmutated,
// or if the result is in doubt.
TestRun ChangedOutcome(std::size_t test, const Mutant& mutant, TestExecutor& executor,
                       std::size_t worker);

// The mutant is killed if, for each of `names`, a test that answers to it passes unmutated and
// fails mutated. If it survives, the other tests are tried as well, to say which of them fail.
MutantResult TryMutant(const Mutant& mutant, std::span<const std::string> names,
                       TestExecutor& executor, std::size_t worker);

// A line for each check of `tests` that the mutant made false, and that would have killed it if it
// were enforced.
std::string UnenforcedCatches(const TestResult& mutated, const std::vector<std::size_t>& tests,
                              TestExecutor& executor, std::size_t worker);

// A line that says why the result of `test` does not count.
std::string DescribeDoubt(const std::string& test, TestRun::Doubt doubt);

// Adds a run of some tests to what a mutant has cost.
void Charge(MutantResult& result, const TestRun& run, std::size_t tests);

}  // namespace whelk
