// Makes any shell command a Suite of one test, which passes if the command exits with status 0.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/suite/suite.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

class CommandSuite : public Suite {
 public:
  // `command` is code for /bin/sh. It starts in `directory`, which is relative to the project root.
  // Throws an Error if the command is blank.
  CommandSuite(std::string command, std::filesystem::path directory);

  SuiteKind kind() const override { return SuiteKind::kCommand; }
  // The command on one line. This is also the id and the only name of the test.
  std::string name() const override;
  // A file with the command's text, so that results depend on the files that the command names.
  std::optional<std::filesystem::path> program() const override;
  std::string identity() const override;

  // Runs nothing. The test's file is the first project file that the command names, if any.
  std::vector<TestCase> List(const RunContext& context) const override;
  TestResult Run(const std::vector<TestCase>& tests, const RunContext& context) const override;

 private:
  std::string command_;
  std::filesystem::path directory_;
  TempDir holder_;
};

// Returns the directory in which the program of `command` is installed, unless it is in the project
// or on PATH. Confined tests need to read it, and their cached results depend on it.
std::optional<std::filesystem::path> InstallationOfRunner(const std::string& command,
                                                          const std::filesystem::path& root);

}  // namespace whelk
