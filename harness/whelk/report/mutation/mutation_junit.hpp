// Writes a mutation run as JUnit XML.
#pragma once

#include <filesystem>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/report/junit.hpp>

namespace whelk {

// Each mutant is a case in the suite of its file. The case passes if the mutant is caught, and is
// skipped if it is ignored. A test that does not pass unmutated is an error in the suite
// "baseline", an interrupt is an error in the suite "whelk", and a flaky test is a skipped case in
// the suite "flaky".
class MutationJunit : public MutationListener {
 public:
  explicit MutationJunit(std::filesystem::path file) : file_(std::move(file)) {}

  void OnStart(const MutationPlan& plan) override { untried_ = plan.mutants; }
  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnBaselineFailed() override;
  void OnMutant(const MutantResult& result) override;
  void OnRevised(const MutantResult& caught, const MutantResult& revised) override;
  void OnFlakyTest(const FlakyTest& test) override;
  void OnFinish() override;

 private:
  std::filesystem::path file_;
  std::vector<JunitCase> cases_;
  std::size_t untried_ = 0;
};

}  // namespace whelk
