// Prints the terminal report of a mutation run.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/score.hpp>
#include <whelk/report/console.hpp>
#include <whelk/report/mutation/coverage_gaps.hpp>
#include <whelk/report/mutation/eta_estimator.hpp>

namespace whelk {

// Prints each named mutant and each generated finding as it arrives. At the end it prints the
// uncovered code, the flaky tests and a summary.
class MutationTerminal : public MutationListener {
 public:
  explicit MutationTerminal(Console& console) : console_(console) {}

  void OnStart(const MutationPlan& plan) override;
  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnBaselineFailed() override;
  void OnMutant(const MutantResult& result) override;
  void OnRevised(const MutantResult& caught, const MutantResult& revised) override;
  void OnFlakyTest(const FlakyTest& test) override;
  void OnFinish() override;

 private:
  void Record(const MutantResult& result);
  void Print(std::string_view text);
  void PrintSection(std::string_view text);
  std::string Summary() const;
  void ShowProgress();

  Console& console_;
  MutationPlan plan_;
  Score score_;
  CoverageGaps uncovered_;
  EtaEstimator eta_;
  // The sources of which no test runs any line, by the likely cause.
  std::map<std::string, std::set<std::string>> sources_not_run_;
  std::string flaky_tests_;
  std::size_t tests_done_ = 0;
  std::size_t tests_failed_ = 0;
  std::size_t mutants_done_ = 0;
  std::size_t cached_ = 0;
  std::size_t findings_ = 0;
  bool generated_finding_ = false;
  bool printed_ = false;
};

}  // namespace whelk
