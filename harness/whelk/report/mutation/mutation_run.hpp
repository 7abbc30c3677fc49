// A recorded mutation run, and the base class of the reports that need the whole run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

struct MutationRun {
  MutationPlan plan{};
  // The results are in the order of the mutants.
  std::vector<MutantResult> results{};
  std::vector<FlakyTest> flaky_tests{};

  // The number is above 0 if the run was interrupted, or if a test did not pass unmutated.
  std::size_t untried() const { return plan.mutants - results.size(); }

  // Sends the run's events again, except those of the unmutated tests.
  void Replay(MutationListener& listener) const;
};

// Records the run, and writes one document when it ends. The file is replaced atomically.
class MutationDocument : public MutationListener {
 public:
  explicit MutationDocument(std::filesystem::path file) : file_(std::move(file)) {}

  void OnStart(const MutationPlan& plan) override { run_.plan = plan; }
  // Otherwise the document of an earlier run would be mistaken for this run's.
  void OnBaselineFailed() override { OnFinish(); }
  void OnMutant(const MutantResult& result) override { run_.results.push_back(result); }
  void OnRevised(const MutantResult& caught, const MutantResult& revised) override;
  void OnFlakyTest(const FlakyTest& test) override { run_.flaky_tests.push_back(test); }
  void OnFinish() override;

 private:
  virtual std::string Render(const MutationRun& run) const = 0;

  std::filesystem::path file_;
  MutationRun run_;
};

}  // namespace whelk
