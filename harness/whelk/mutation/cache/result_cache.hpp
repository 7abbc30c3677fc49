// Stores the results of tests with mutants, and knows when each may be used again.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include <whelk/mutation/cache/test_observations.hpp>
#include <whelk/mutation/run/workspace_runner.hpp>

namespace whelk {

// A stored result is used only if the machine and the files that the run depended on are unchanged,
// and if each of its tests has just behaved as before with no mutant. The last condition catches
// changes that whelk cannot see directly.
//
// project_inputs.hpp and machine_inputs.hpp say which files count. Whole files count for a named
// mutant and for code that uses LINENO. Modification times count if an opened file has a command
// that reads them, .git if the test uses Git, and a file such as Makefile if an opened file names
// its tool. Variables that identify a CI job or a terminal count only if an opened file names them.
//
// Any number of threads and processes may use one cache. A cache that cannot be read is empty.
class ResultCache {
 public:
  // Stores nothing if `setup.cache_home` is empty. `runner` must outlive the cache.
  ResultCache(const ExecutorSetup& setup, const WorkspaceRunner& runner);

  // Compares an unmutated run of one test, with or without probes, with the earlier ones. If its
  // outcome, opened files or coverage differ, the test's stored results are discarded. Until this
  // has been called for a test, none of its results are found or stored.
  void Validate(const RunRequest& request, const TestRun& unmutated);

  // Discards the stored results of one test, and stores no more of them.
  void Forget(const RunRequest& request);

  std::optional<TestRun> Find(const RunRequest& request);

  // Does not store a crash, or a result that is in doubt.
  void Store(const RunRequest& request, TestRun run);

 private:
  // What this run of whelk has learnt from a test's unmutated runs.
  struct TestState {
    // Every valid result of the test contains this token. It is empty if the test was forgotten.
    std::string token{};
    Observations observed{};
    std::map<std::string, std::size_t> opens{};
    // The sources that the test only executes, and their functions that it runs.
    std::set<std::string> executed{};
    std::set<std::string> functions{};
    bool has_coverage = false;
  };

  std::filesystem::path RecordOf(const RunRequest& request, const TestCase& test) const;
  std::filesystem::path EntryOf(const RunRequest& request) const;
  std::set<std::string> ExecutedScripts(const RunRequest& request, const TreeUse& use);
  std::optional<std::string> DigestOfInputs(const RunRequest& request, ProjectUse use);
  ProjectInputs& Inputs();

  std::filesystem::path root_;
  const WorkspaceRunner& runner_;
  MachineInputs machine_{root_};
  // Empty if nothing is stored.
  std::filesystem::path directory_;
  std::set<std::filesystem::path> reports_;
  std::string originals_digest_;

  std::mutex inputs_mutex_;
  std::map<const TreeManifest*, ProjectInputs> inputs_;
  std::mutex mutex_;
  // By the file that records the test's behaviour.
  std::map<std::filesystem::path, TestState> tests_;
};

}  // namespace whelk
