// .bats files as the tests of a mutation run.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <whelk/bats/gather.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

// Runs each test alone, inside its file's hooks and the suite's, from the files of the context's
// copy of the project.
class BatsSuite : public Suite {
 public:
  // `path` is a file, or a folder that is searched at any depth. It must lie in the project.
  BatsSuite(const std::filesystem::path& path, const std::filesystem::path& project_root,
            bool virtual_time);

  // Whether `path` is a folder or a .bats file.
  static bool Takes(const std::filesystem::path& path);

  std::string name() const override { return name_; }

  // A test answers to its title, and to FILE::TITLE with the file's path in the project.
  std::vector<TestCase> List(const RunContext& context) const override;
  TestResult Run(const TestCase& test, const RunContext& context) const override;

 private:
  bats::Options OptionsFor(const RunContext& context) const;

  std::string name_;
  // Relative to the project root.
  bats::Sources sources_;
  bool virtual_time_;

  mutable std::mutex mutex_;
  mutable std::map<std::filesystem::path, bats::Part> gathered_;
};

}  // namespace whelk
