// Gives generated mutants their verdicts.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <whelk/mutation/coverage_index.hpp>

namespace whelk {

// Tries the mutants of one batch, in order.
class GeneratedMutantTester {
 public:
  GeneratedMutantTester(TestExecutor& executor, const CoverageIndex& coverage, std::size_t worker)
      : executor_(executor), coverage_(coverage), worker_(worker) {}

  // Runs the tests that could notice the mutant, up to the first that does.
  MutantResult Try(const Candidate& candidate);

 private:
  // Takes from the front of `order` a test to run alone, or nothing if the group that it took
  // instead has passed. It takes the test that spoiled a group, or else the first.
  std::optional<std::size_t> NextSuspect(std::vector<std::size_t>& order, MutantResult& result);
  std::chrono::nanoseconds LimitFor(const std::vector<std::size_t>& tests);

  TestExecutor& executor_;
  const CoverageIndex& coverage_;
  std::size_t worker_;
  // The latest last.
  std::vector<std::size_t> killers_;
  // Off for the rest of a mutant once a group has gone wrong.
  bool grouping_ = true;
};

}  // namespace whelk
