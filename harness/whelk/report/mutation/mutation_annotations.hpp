// Prints the findings of a mutation run as GitHub Actions annotations.
#pragma once

#include <filesystem>
#include <string>

#include <whelk/report/console.hpp>
#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

// GitHub shows only the first few annotations, so guards come first and uncovered code last.
class MutationAnnotations : public MutationRecorder {
 public:
  // Paths are relative to `workspace` if the project is inside it, else to the project root.
  MutationAnnotations(Console& console, std::filesystem::path workspace)
      : console_(console), workspace_(std::move(workspace)) {}

  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnFlakyTest(const FlakyTest& test) override;
  void OnFinish() override;

 private:
  std::string Warning(const MutantResult& result) const;
  std::string PathOf(const std::filesystem::path& file) const;

  Console& console_;
  std::filesystem::path workspace_;
};

}  // namespace whelk
