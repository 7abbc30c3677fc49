// Applies a baseline file to a mutation run, between the run and its reports.
#pragma once

#include <filesystem>
#include <string>

#include <whelk/mutation/baseline/baseline_file.hpp>
#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

struct BaselineRequest {
  // The name is empty if there is no baseline.
  std::string file{};
  bool update = false;
  // The directory in which the sources would be, if they are on this machine.
  std::filesystem::path checkout{};
  // Whether --in-diff, --function or --only chose the mutants.
  bool filtered = false;
};

// Forwards each event to `reports`, and sends the comparison with the baseline before the last one.
class BaselineGate : public MutationRecorder {
 public:
  // Reads the baseline, so that a damaged one stops the run before any test.
  BaselineGate(BaselineRequest request, MutationListener& reports);

  void OnStart(const MutationPlan& plan) override;
  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnBaselineFailed() override;
  void OnMutant(const MutantResult& result) override;
  void OnRevised(const MutantResult& caught, const MutantResult& revised) override;
  void OnFlakyTest(const FlakyTest& test) override;
  void OnFinish() override;

  bool Passes() const { return run().Passes(); }

 private:
  void ReadBaseline();
  void Compare();
  bool CanSeeDeletedFiles() const;

  BaselineRequest request_;
  MutationListener& reports_;
  BaselineFile baseline_;
};

}  // namespace whelk
