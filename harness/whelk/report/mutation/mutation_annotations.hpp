// Prints the findings of a mutation run as GitHub Actions annotations.
#pragma once

#include <filesystem>
#include <string>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/report/console.hpp>
#include <whelk/report/mutation/coverage_gaps.hpp>

namespace whelk {

// GitHub shows only the first few annotations, so those for uncovered code come last.
class MutationAnnotations : public MutationListener {
 public:
  // Paths are relative to `workspace` if the project is inside it, else to the project root.
  MutationAnnotations(Console& console, std::filesystem::path workspace)
      : console_(console), workspace_(std::move(workspace)) {}

  void OnStart(const MutationPlan& plan) override { root_ = plan.root; }
  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnMutant(const MutantResult& result) override;
  void OnRevised(const MutantResult& caught, const MutantResult& revised) override;
  void OnFlakyTest(const FlakyTest& test) override;
  void OnFinish() override;

 private:
  void AddWarning(const MutantResult& result);
  std::string PathOf(const std::filesystem::path& file) const;

  Console& console_;
  std::filesystem::path workspace_;
  std::filesystem::path root_;
  CoverageGaps uncovered_;
  std::string warnings_;
};

}  // namespace whelk
