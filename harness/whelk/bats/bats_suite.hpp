// .bats files as the tests of a mutation run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/bats/options.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

// Runs tests inside their file's hooks and the suite's, from the files of the context's
// copy of the project. A worker process does that, so that all their shells share one cell.
class BatsSuite : public Suite {
 public:
  // `path` is a file, or a folder that is searched at any depth. It must lie in the project.
  BatsSuite(const std::filesystem::path& path, const std::filesystem::path& project_root,
            bool virtual_time);

  // Whether `path` is a folder or a .bats file.
  static bool Takes(const std::filesystem::path& path);

  std::string name() const override { return name_; }
  std::string identity() const override;

  // A test answers to its title, and to FILE::TITLE with the file's path in the project.
  std::vector<TestCase> List(const RunContext& context) const override;
  TestResult Run(const std::vector<TestCase>& tests, const RunContext& context) const override;

 private:
  Execution Ask(const RunContext& context, const std::string& request,
                const std::vector<std::string>& operands) const;

  std::string name_;
  // Relative to the project root.
  bats::Sources sources_;
  bool virtual_time_;
};

// The same files, relative to the root. Throws an Error if one lies outside it.
bats::Sources WithinProject(bats::Sources sources, const std::filesystem::path& root);

}  // namespace whelk
