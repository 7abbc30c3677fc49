// Runs tests against generated mutants, and gives each mutant its verdict.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <whelk/mutation/run/coverage_index.hpp>

namespace whelk {

// Tries the mutants of one batch.
class GeneratedMutantTester {
 public:
  GeneratedMutantTester(TestExecutor& executor, const CoverageIndex& coverage, std::size_t worker)
      : executor_(executor), coverage_(coverage), worker_(worker) {}

  // For each mutant, runs the tests that could notice it, up to the first that catches it. Every
  // mutant runs to its first failure before any is confirmed, so the kills of one test can share
  // an unmutated run.
  std::vector<MutantResult> Try(std::span<const Candidate* const> candidates);

 private:
  struct Failure {
    std::size_t test = 0;
    TestRun run{};
  };
  struct Search {
    const Candidate* candidate = nullptr;
    MutantResult result{};
    // The tests that have not run yet.
    std::vector<std::size_t> order{};
    // False once a group has failed.
    bool grouping = true;
    std::optional<Failure> unconfirmed{};
  };

  Search Start(const Candidate& candidate);
  void Finish(Search& search, PassedControls& controls);
  void RunToNextFailure(Search& search);

  // Confirms the run of a test that ran alone, if it failed, and records its effect.
  void Record(std::size_t test, TestRun run, PassedControls* controls, Search& search);

  // Removes tests from the front of the order, and runs them as a group. Returns the one that must
  // run alone, or nothing if the whole group passed.
  std::optional<std::size_t> NextTestToRunAlone(Search& search);
  std::chrono::nanoseconds LimitFor(const std::vector<std::size_t>& tests);

  TestExecutor& executor_;
  const CoverageIndex& coverage_;
  std::size_t worker_;
  // The tests that failed with earlier mutants of the batch, with the most recent last.
  std::vector<std::size_t> killers_;
};

}  // namespace whelk
