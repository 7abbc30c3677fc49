// Runs tests against generated mutants, and gives each mutant its verdict.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <whelk/mutation/run/coverage_index.hpp>

namespace whelk {

// Tries the mutants of one batch, in order.
class GeneratedMutantTester {
 public:
  GeneratedMutantTester(TestExecutor& executor, const CoverageIndex& coverage, std::size_t worker)
      : executor_(executor), coverage_(coverage), worker_(worker) {}

  // Runs the tests that could notice the mutant, up to the first that catches it.
  MutantResult Try(const Candidate& candidate);

 private:
  // Runs one test alone, and records its effect in `result`.
  void TryAlone(std::size_t test, const Candidate& candidate, MutantResult& result);

  // Removes tests from the front of `order`, and runs them as a group. Returns the one that must
  // run alone, or nothing if the whole group passed.
  std::optional<std::size_t> NextTestToRunAlone(std::vector<std::size_t>& order,
                                                MutantResult& result);
  std::chrono::nanoseconds LimitFor(const std::vector<std::size_t>& tests);

  TestExecutor& executor_;
  const CoverageIndex& coverage_;
  std::size_t worker_;
  // The tests that caught earlier mutants of the batch, with the most recent last.
  std::vector<std::size_t> killers_;
  // False for the rest of a mutant's tests once a group has failed.
  bool grouping_ = true;
};

}  // namespace whelk
