// Stores the results of tests with mutants, and knows when each may be used again.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include <whelk/mutation/cache/project_inputs.hpp>
#include <whelk/mutation/run/workspace_runner.hpp>

namespace whelk {

// A stored result is used only if the machine and the files that the run depended on are unchanged,
// and if each of its tests has just behaved as before with no mutant. The last condition catches
// changes that whelk cannot see directly.
//
// Any number of threads and processes may use one cache. A cache that cannot be read is empty.
class ResultCache {
 public:
  // Stores nothing if `setup.cache_home` is empty. `outside` is what tests may read outside the
  // copy of the project.
  ResultCache(const ExecutorSetup& setup, const TreeManifest& manifest,
              const std::set<std::filesystem::path>& outside);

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
  std::filesystem::path RecordOf(const RunRequest& request, const TestCase& test) const;
  std::filesystem::path EntryOf(const RunRequest& request) const;
  std::optional<std::string> DigestOfInputs(const RunRequest& request, const TreeUse& use);

  const TreeManifest& manifest_;
  // Empty if nothing is stored.
  std::filesystem::path directory_;
  std::optional<ProjectInputs> inputs_;
  std::string originals_digest_;

  std::mutex mutex_;
  // By the file that records a test's behaviour: the token that its valid results contain. A
  // forgotten test has an empty token.
  std::map<std::filesystem::path, std::string> tokens_;
};

}  // namespace whelk
