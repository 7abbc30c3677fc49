// A recorded mutation run, and the base class of the reports that need the whole run.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/score.hpp>

namespace whelk {

struct MutationRun {
  MutationPlan plan{};
  // The results are in the order of the mutants.
  std::vector<MutantResult> results{};
  std::vector<FlakyTest> flaky_tests{};
  std::optional<BaselineComparison> comparison{};

  // The number is above 0 if the run was interrupted, or if a test did not pass unmutated.
  std::size_t untried() const { return plan.mutants - results.size(); }

  // Whether the result is a finding that no baseline accepts.
  bool IsNew(const MutantResult& result) const;

  Score TotalScore() const;

  // With a baseline, a run passes if it has no new finding and meets any minimum score that it has.
  bool Passes() const;

  // Sends the run's events again, except those of the unmutated tests.
  void Replay(MutationListener& listener) const;
};

// Records the events of a run.
class MutationRecorder : public MutationListener {
 public:
  void OnStart(const MutationPlan& plan) override { run_.plan = plan; }
  void OnMutant(const MutantResult& result) override { run_.results.push_back(result); }
  void OnRevised(const MutantResult& caught, const MutantResult& revised) override;
  void OnFlakyTest(const FlakyTest& test) override { run_.flaky_tests.push_back(test); }
  void OnComparison(const BaselineComparison& comparison) override { run_.comparison = comparison; }

 protected:
  const MutationRun& run() const { return run_; }

 private:
  MutationRun run_;
};

// Writes one document when the run ends. The file is replaced atomically.
class MutationDocument : public MutationRecorder {
 public:
  explicit MutationDocument(std::filesystem::path file) : file_(std::move(file)) {}

  // Otherwise the document of an earlier run would be mistaken for this run's.
  void OnBaselineFailed() override { OnFinish(); }
  void OnFinish() override;

 private:
  virtual std::string Render(const MutationRun& run) const = 0;

  std::filesystem::path file_;
};

}  // namespace whelk
