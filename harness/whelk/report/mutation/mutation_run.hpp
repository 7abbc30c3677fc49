// A mutation run as a value, from which its events can be had again.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

struct MutationRun {
  MutationPlan plan{};
  // In the order of their events.
  std::vector<MutantResult> results{};
  std::vector<FlakyTest> flaky_tests{};

  // Above 0 if the run was interrupted, or a test went wrong unmutated.
  std::size_t untried() const { return plan.mutants - results.size(); }

  // Sends each event but those of the baseline.
  void Replay(MutationListener& listener) const;
};

// Writes a document on the whole run. The file is replaced in one step.
class MutationDocument : public MutationListener {
 public:
  explicit MutationDocument(std::filesystem::path file) : file_(std::move(file)) {}

  void OnStart(const MutationPlan& plan) override { run_.plan = plan; }
  // Or an earlier run's document would pass for this one's.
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
