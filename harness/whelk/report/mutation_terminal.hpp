// Tells a person which test killed which mutant, and what to do about the rest.
#pragma once

#include <cstddef>
#include <map>

#include <whelk/report/console.hpp>
#include <whelk/suite/mutation_events.hpp>

namespace whelk {

class MutationTerminal : public MutationListener {
 public:
  explicit MutationTerminal(Console& console) : console_(console) {}

  void OnStart(const MutationPlan& plan) override;
  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnBaselineFailed() override;
  void OnMutant(const MutantResult& result) override;
  void OnFinish() override;

 private:
  void ShowProgress();

  Console& console_;
  std::size_t tests_ = 0;
  std::size_t tests_done_ = 0;
  std::size_t tests_failed_ = 0;
  std::size_t mutants_ = 0;
  std::size_t mutants_done_ = 0;
  std::map<Verdict, std::size_t> verdicts_;
};

}  // namespace whelk
