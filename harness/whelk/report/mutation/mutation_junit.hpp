// Writes a mutation run as JUnit XML.
#pragma once

#include <filesystem>
#include <vector>

#include <whelk/report/junit.hpp>
#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

// Each mutant is a case in the suite of its file. The case passes if the mutant is caught, and is
// skipped if it is ignored or a known survivor. A test that does not pass unmutated is an error in
// the suite "baseline", an interrupt is an error in the suite "whelk", and a flaky test is a
// skipped case in the suite "flaky".
class MutationJunit : public MutationRecorder {
 public:
  explicit MutationJunit(std::filesystem::path file) : file_(std::move(file)) {}

  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnBaselineFailed() override;
  void OnFinish() override;

 private:
  std::filesystem::path file_;
  std::vector<JunitCase> cases_;
};

}  // namespace whelk
