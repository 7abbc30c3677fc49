// Gives one named mutant its verdict.
#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <whelk/mutation/test_executor.hpp>
#include <whelk/suite/mutation_events.hpp>

namespace whelk {

// How long a mutated test may take: ten times as long as it did unmutated, or the project's
// `min_timeout` if that is more.
std::chrono::nanoseconds TimeLimit(const TestResult& baseline, const Project& project,
                                   bool generated);

// The result of any test on the mutant. It counts as skipped if it does not pass unmutated either.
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

// Adds a run of some tests to what a mutant has cost.
void Charge(MutantResult& result, const TestRun& run, std::size_t tests);

}  // namespace whelk
