// The tests of a GoogleTest program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/suite/suite.hpp>

namespace whelk {

// The outcome comes from the program's JSON report, since
// its exit status is the same for a skip as for a pass, and for exit(1) as for a failure.
class GoogleTestSuite : public Suite {
 public:
  // Throws an Error unless `program` is an executable file.
  explicit GoogleTestSuite(const std::filesystem::path& program);

  std::string name() const override { return name_; }
  std::optional<std::filesystem::path> program() const override { return program_; }
  std::string identity() const override { return program_; }

  // Shells/Suite.Test/dash also answers to Shells/Suite.Test, Suite.Test/dash and Suite.Test.
  std::vector<TestCase> List(const RunContext& context) const override;
  TestResult Run(const std::vector<TestCase>& tests, const RunContext& context) const override;

 private:
  std::string name_;
  std::filesystem::path program_;
};

}  // namespace whelk
