// A copy of the project in which every shell file counts its commands.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/mutation/probed_sources.hpp>
#include <whelk/suite/coverage.hpp>

namespace whelk {

class CoverageRun {
 public:
  // `root` is absolute, and free of links.
  explicit CoverageRun(const std::filesystem::path& root);

  // Where to run the tests.
  const std::filesystem::path& root() const { return workspace_.root(); }

  // Why each shell file that has no probes has none, in whole lines.
  const std::string& omissions() const { return omissions_; }

  // What has run so far.
  std::vector<FileCoverage> Take();

 private:
  TreeManifest manifest_;
  Workspace workspace_;
  ProbedSources sources_;
  std::string omissions_;
};

}  // namespace whelk
