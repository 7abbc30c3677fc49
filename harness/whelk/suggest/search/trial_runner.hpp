// Runs variants of existing .bats tests, each in the place of the test in a copy of its file.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <whelk/mutation/run/coverage_index.hpp>
#include <whelk/suggest/search/draft.hpp>

namespace whelk::suggest {

// The outcome of a draft's steps.
struct Trial {
  bool passed = false;
  // It is absent if the action did not end, or ended the test.
  std::optional<Observation> seen{};
};

// Several threads may use one runner at once, each with its own worker number.
class TrialRunner {
 public:
  TrialRunner(TestExecutor& executor, const CoverageIndex& coverage, bool virtual_time)
      : executor_(executor), coverage_(coverage), virtual_time_(virtual_time) {}

  // Returns null if the test is not an `@test` block.
  const BaseTest* BaseOf(std::size_t test);

  // Returns the index of the test's first statement that reaches the mutant. Returns nothing if a
  // hook or the top-level code reaches it first.
  std::optional<std::size_t> FindAction(std::size_t test, const Candidate& candidate,
                                        std::size_t worker);

  // Runs the original code. The result is kept for each `repeat`.
  Trial RunOriginal(const Draft& draft, int repeat, std::size_t worker);
  Trial RunMutated(const Draft& draft, const Mutant& mutant, std::size_t worker);

  // Runs the original code, and records the paths that its file checks look at.
  Trial RunRecordingPaths(const Draft& draft, const Mutant& mutant, std::size_t worker);

  // Whether the draft's set-up makes this path of the project, or a directory that holds it.
  bool IsMadeBySetUp(const std::filesystem::path& path, Draft draft, std::size_t worker);

  // The time limit of any test that is made from `test`.
  std::chrono::nanoseconds LimitFor(std::size_t test, std::size_t worker);

 private:
  RunRequest RequestFor(std::size_t test, const std::string& body, std::size_t worker);
  Trial Observe(const Draft& draft, const Mutant* mutant, const std::filesystem::path& directory,
                std::size_t worker);
  Trace TraceOf(std::size_t test, std::size_t statements, std::size_t worker);

  TestExecutor& executor_;
  const CoverageIndex& coverage_;
  bool virtual_time_;

  std::mutex mutex_;
  std::map<std::filesystem::path, bats::TestFile> files_;
  std::map<std::size_t, std::optional<BaseTest>> bases_;
  std::map<std::pair<std::size_t, std::size_t>, Trace> traces_;
  std::map<std::tuple<std::size_t, std::string, std::vector<std::string>, int>, Trial> originals_;
};

}  // namespace whelk::suggest
