// Writes a mutation run as JUnit XML.
#pragma once

#include <filesystem>
#include <vector>

#include <whelk/report/junit.hpp>
#include <whelk/suite/mutation_events.hpp>

namespace whelk {

// Each mutant is a case of its file's suite, which passes if it is caught and is skipped if it is
// ignored. A test that goes wrong unmutated is an error in the suite "baseline".
class MutationJunit : public MutationListener {
 public:
  explicit MutationJunit(std::filesystem::path file) : file_(std::move(file)) {}

  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnBaselineFailed() override { OnFinish(); }
  void OnMutant(const MutantResult& result) override;
  void OnFinish() override;

 private:
  std::filesystem::path file_;
  std::vector<JunitCase> cases_;
};

}  // namespace whelk
