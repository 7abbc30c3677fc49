// Runs the tests that a named mutant lists, and gives the mutant its verdict.
#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/run/test_executor.hpp>

namespace whelk {

// Returns the result of any test with the mutant. The outcome is kSkipped if the test does not pass
// unmutated, or if the result is in doubt.
TestRun RunAnyTest(std::size_t test, const Mutant& mutant, TestExecutor& executor,
                   std::size_t worker);

// The mutant is killed if, for each of `names`, a test with that name passes unmutated and fails
// mutated. If the mutant survives, other tests also run, so that the report can list those that
// fail.
MutantResult TryNamedMutant(const Mutant& mutant, std::span<const std::string> names,
                            TestExecutor& executor, std::size_t worker);

// Returns a line for each check in `tests` that the mutant made false, but that did not fail its
// test because errexit ignores the check.
std::string DescribeUnenforcedChecks(const TestResult& mutated,
                                     const std::vector<std::size_t>& tests, TestExecutor& executor,
                                     std::size_t worker);

// A line that says why the result of `test` does not count.
std::string DescribeDoubt(const std::string& test, TestRun::Doubt doubt);

// Adds the time and the number of tests of one run to the mutant's totals.
void AddRunCost(MutantResult& result, const TestRun& run, std::size_t tests);

}  // namespace whelk
