// Gives the confirmed result of any test with any mutant, from the cache or by running the test.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include <whelk/mutation/cache/result_cache.hpp>
#include <whelk/mutation/run/failure_confirmer.hpp>
#include <whelk/mutation/run/test_catalog.hpp>
#include <whelk/mutation/run/workspace_runner.hpp>

namespace whelk {

// A test is identified by its index in tests(). Several threads may run tests at once, each with
// its own worker number.
class TestExecutor {
 public:
  // Lists the tests of the suites.
  explicit TestExecutor(ExecutorSetup setup);

  const ExecutorSetup& setup() const { return setup_; }
  const TreeManifest& manifest() const { return runner_.manifest(); }
  const TestCatalog& catalog() const { return catalog_; }
  const std::vector<TestCase>& tests() const { return catalog_.tests(); }

  // Whether the copies contain `file` itself, rather than a symlink to the user's file.
  bool CanMutate(const std::filesystem::path& file) const;

  // The test's result with no mutant. It is computed once, and never taken from the cache. A test
  // that fails or skips alone, but passes after the earlier tests of its file, always runs after
  // them.
  TestRun Baseline(std::size_t test, std::size_t worker);

  // The result with coverage probes, which is never taken from the cache either. The test's
  // baseline must be a pass, as for the next two functions.
  TestRun RunProbed(std::size_t test, const ProbedSources& sources,
                    std::chrono::nanoseconds time_limit, std::size_t worker);

  // A failure or a timeout is confirmed before it is returned or cached. Check `doubt` first.
  TestRun RunMutated(std::size_t test, const Mutant& mutant, std::chrono::nanoseconds time_limit,
                     std::size_t worker);

  // The two halves of RunMutated. A failure from the first says nothing until it has been given to
  // the second. `controls` may hold only runs that came after `run`.
  TestRun StartMutated(std::size_t test, const Mutant& mutant, std::chrono::nanoseconds time_limit,
                       std::size_t worker);
  TestRun FinishMutated(std::size_t test, const Mutant& mutant, std::chrono::nanoseconds time_limit,
                        std::size_t worker, TestRun run, PassedControls* controls);

  // Runs tests in one process tree, which is quicker, up to the first that fails. That failure is
  // not confirmed, so it only shows which test to run alone.
  TestRun RunTogether(const std::vector<std::size_t>& tests, const Mutant& mutant,
                      std::chrono::nanoseconds time_limit, std::size_t worker);
  bool MayRunTogether(std::size_t test, std::size_t other);

  // Runs the test once, alone, with no baseline and no cache.
  bool PassesWith(std::size_t test, const Mutant& mutant, std::chrono::nanoseconds time_limit,
                  std::size_t worker);

  // For runs of tests that the suites do not contain, which are neither cached nor confirmed.
  WorkspaceRunner& runner() { return runner_; }

  // The tests that have both passed and failed with no mutant so far.
  std::vector<FlakyTest> FlakyTests() const;

 private:
  TestRun RunUnmutated(std::size_t test, std::size_t worker);
  Outcome OutcomeAfterEarlierTests(std::size_t test, std::size_t worker);
  TestRun Confirm(std::size_t test, const RunRequest& request, std::size_t worker, TestRun run,
                  PassedControls* controls = nullptr);
  bool NeedsEarlierTests(std::size_t test);
  RunRequest RequestFor(const std::vector<std::size_t>& tests);
  RunRequest RequestFor(const std::vector<std::size_t>& tests, const Mutant& mutant,
                        std::chrono::nanoseconds time_limit);
  RepeatRun Repeater(RunRequest request, std::size_t worker);

  ExecutorSetup setup_;
  WorkspaceRunner runner_;
  ResultCache cache_;
  TestCatalog catalog_;
  FailureConfirmer confirmer_;

  std::mutex mutex_;
  std::map<std::size_t, TestRun> baselines_;
  std::set<std::size_t> need_earlier_tests_;

  std::mutex in_order_mutex_;
  // By file, the outcome of each test when the file's tests run in order.
  std::map<std::filesystem::path, std::map<std::string, Outcome>> in_order_;
};

}  // namespace whelk
