// Lists and runs the tests of a GoogleTest program, as a Suite.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/suite/suite.hpp>

namespace whelk {

// The outcome is read from the program's JSON report, because the exit status does not distinguish
// a skip from a pass, or exit(1) from a failure.
class GoogleTestSuite : public Suite {
 public:
  // Throws an Error unless `program` is a compiled program, or a script that wraps one.
  explicit GoogleTestSuite(const std::filesystem::path& program);

  SuiteKind kind() const override { return SuiteKind::kGoogleTest; }
  std::string name() const override { return name_; }
  std::optional<std::filesystem::path> program() const override { return program_; }
  std::string identity() const override { return program_; }

  // The test Shells/Suite.Test/dash also has the names Shells/Suite.Test, Suite.Test/dash and
  // Suite.Test.
  std::vector<TestCase> List(const RunContext& context) const override;
  TestResult Run(const std::vector<TestCase>& tests, const RunContext& context) const override;

 private:
  std::string name_;
  std::filesystem::path program_;
};

}  // namespace whelk
