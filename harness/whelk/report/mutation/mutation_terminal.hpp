// Prints the terminal report of a mutation run.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <whelk/mutation/score.hpp>
#include <whelk/report/console.hpp>
#include <whelk/report/mutation/mutation_run.hpp>
#include <whelk/support/eta_estimator.hpp>

namespace whelk {

// Prints each named mutant and each timeout as it arrives. At the end it prints the generated
// findings by line, the uncovered code, the flaky tests and a summary.
class MutationTerminal : public MutationRecorder {
 public:
  // With `details`, each generated finding has its diff and the tests that reach it.
  explicit MutationTerminal(Console& console, bool details = false)
      : console_(console), details_(details) {}

  void OnStart(const MutationPlan& plan) override;
  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnBaselineFailed() override;
  void OnMutant(const MutantResult& result) override;
  void OnRevised(const MutantResult& caught, const MutantResult& revised) override;
  void OnFinish() override;

 private:
  void PrintResult(const MutantResult& result);
  void PrintFindings();
  void PrintUncovered();
  void PrintFlakyTests();
  void PrintObsoleteEntries();
  void PrintHints();
  void Print(std::string_view text);
  void PrintSection(std::string_view text);
  std::string Summary() const;
  void ShowProgress();

  Console& console_;
  bool details_;
  EtaEstimator eta_;
  std::size_t tests_done_ = 0;
  std::size_t tests_failed_ = 0;
  std::size_t findings_ = 0;
  bool printed_ = false;
};

}  // namespace whelk
