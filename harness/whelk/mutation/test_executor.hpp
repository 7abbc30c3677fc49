// Runs any test of several suites, with or without a mutant, in a fresh copy of the project.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include <whelk/config/project.hpp>
#include <whelk/mutation/probed_sources.hpp>
#include <whelk/mutation/result_cache.hpp>
#include <whelk/project/workspace.hpp>
#include <whelk/suite/mutation_events.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

struct ExecutorSetup {
  Project project{};
  std::vector<std::unique_ptr<Suite>> suites{};
  std::unique_ptr<Confinement> confinement = Confinement::None();
  // Empty for no cache.
  std::filesystem::path cache_home{};
  std::size_t jobs = 1;
  // The true text of files that hold something else on disk.
  Overlay originals{};
  // As in MutationPlan.
  bool sleeps_really = false;
};

struct TestRun : TestResult {
  bool cached = false;
  // Of a run with probes.
  Trace trace{};
};

// A test is known by its index in tests(). Threads may run tests at once, each as its own worker.
class TestExecutor {
 public:
  // Lists the tests of the suites.
  explicit TestExecutor(ExecutorSetup setup);

  const ExecutorSetup& setup() const { return setup_; }

  // An id that several suites have is given as SUITE::ID.
  const std::vector<TestCase>& tests() const { return tests_; }

  // The tests that answer to `name`, and what to say if it names no test or several.
  std::vector<std::size_t> Find(const std::string& name) const;
  std::string FaultOfName(const std::string& name) const;

  // Of the text of the tests that lie in the project, and of the .bash files beside them. The same
  // on any machine.
  std::string DigestOfTests() const;

  // Whether the copies hold `file` itself, rather than a link to the user's.
  bool CanMutate(const std::filesystem::path& file) const;

  // The test's result on the unchanged project, without the output of a pass. A test that fails
  // alone is tried after the earlier tests of its file, and if it then passes, always runs so.
  TestRun Baseline(std::size_t test, std::size_t worker);
  bool NeedsEarlierTests(std::size_t test);

  TestRun Run(std::size_t test, const Mutant& mutant, std::chrono::nanoseconds time_limit,
              std::size_t worker);
  TestRun Run(std::size_t test, const ProbedSources& sources, std::chrono::nanoseconds time_limit,
              std::size_t worker);

  // Runs tests of one suite in one copy and one cell, which is quicker than a cell for each, up to
  // the first that fails. None of them may need earlier tests.
  TestRun RunTogether(const std::vector<std::size_t>& tests, const Mutant& mutant,
                      std::chrono::nanoseconds time_limit, std::size_t worker);
  bool MayRunTogether(std::size_t test, std::size_t other);

 private:
  struct Listed {
    const Suite* suite = nullptr;
    TestCase test;
  };
  // One way to run a test.
  struct Variant {
    std::string name{};
    std::chrono::nanoseconds time_limit = std::chrono::minutes(10);
    const Mutant* mutant = nullptr;
    const ProbedSources* probed = nullptr;
    bool after_earlier_tests = false;
  };

  std::vector<TestCase> List(const Suite& suite);
  TestRun Run(const std::vector<std::size_t>& tests, Variant variant, std::size_t worker);
  TestRun Perform(const Suite& suite, const std::vector<TestCase>& tests, const Variant& variant,
                  const ResultCache::Key& key, std::size_t worker);
  ResultCache::Key KeyFor(const Suite& suite, const std::string& what);
  RunContext ContextFor(const Workspace& workspace, const std::filesystem::path& scratch) const;
  Workspace& WorkspaceOf(std::size_t worker);

  ExecutorSetup setup_;
  TreeManifest manifest_;
  std::set<std::filesystem::path> outside_;
  std::vector<std::filesystem::path> readable_;
  ResultCache cache_;
  std::vector<Listed> listed_;
  std::vector<TestCase> tests_;
  std::map<std::string, std::vector<std::size_t>> by_name_;

  std::mutex mutex_;
  std::map<std::size_t, std::unique_ptr<Workspace>> workspaces_;
  std::map<std::size_t, TestRun> baselines_;
  std::set<std::size_t> need_earlier_tests_;
};

}  // namespace whelk
