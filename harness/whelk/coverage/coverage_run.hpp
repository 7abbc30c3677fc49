// Measures coverage for `whelk run --coverage`, in a copy of the project that has probes.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include <whelk/coverage/coverage_counts.hpp>
#include <whelk/coverage/probed_sources.hpp>

namespace whelk {

// Limits the files that are measured.
struct CoverageScope {
  // Files and directories, relative to the project root. The default is the whole project.
  std::vector<std::filesystem::path> sources{"."};
  // Whether to leave out the files of other test runners, unless `sources` names them.
  bool uses_other_runner = false;
};

// In the scope, the files of FindShellFiles are always measured. Any other file is measured if a
// test loads it as shell code, and only a run with probes in that file can show this. Such a file
// is a candidate.
class CoverageRun {
 public:
  // `root` must be absolute and free of symlinks.
  CoverageRun(const std::filesystem::path& root, CoverageScope scope);

  // The directory in which to run the tests.
  const std::filesystem::path& root() const { return workspace_.root(); }

  // Calls `run_tests` again if a test opened a candidate that had no probes, or read one that had
  // probes as data. The result is that of the last call.
  std::vector<FileCoverage> Measure(const std::function<void()>& run_tests);

  // Call it between tests, so that the kernel's queue of file events does not overflow.
  void NoteOpenedFiles();

  // Why each shell file that is not measured is left out, in whole lines.
  std::string omissions() const;

 private:
  using Files = std::set<std::filesystem::path>;

  std::filesystem::path ContentOf(const std::filesystem::path& file) const;
  std::string SourceOf(const std::filesystem::path& file) const;
  bool IsInScope(const std::filesystem::path& file) const;
  Files ShellFilesInScope() const;
  void AddProbed(const std::filesystem::path& file);
  bool AddCandidate(const std::filesystem::path& file);
  bool DropCandidatesReadAsData(const Trace& trace);
  bool AddOpenedCandidates();
  std::vector<FileCoverage> Report(const Trace& trace) const;

  CoverageScope scope_;
  TreeManifest manifest_;
  Workspace workspace_;
  Files always_measured_;
  // Hard links are one file, so the sets below hold only the name that ContentOf gives.
  Files considered_;
  Files probed_;
  Files candidates_;
  Files opened_;
  int discarded_runs_ = 0;
  // The functions that the tests and their loaded files define.
  std::set<std::string> functions_;
  ProbedSources sources_;
  std::set<std::string> omissions_;
};

}  // namespace whelk
