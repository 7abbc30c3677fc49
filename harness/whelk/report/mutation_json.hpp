// Writes a mutation run in Stryker's mutation-testing-report-schema, version 2.
#pragma once

#include <filesystem>
#include <vector>

#include <whelk/suite/mutation_events.hpp>

namespace whelk {

// The file is replaced in one step, and only by a run that finishes.
class MutationJson : public MutationListener {
 public:
  explicit MutationJson(std::filesystem::path file) : file_(std::move(file)) {}

  void OnStart(const MutationPlan& plan) override { plan_ = plan; }
  void OnMutant(const MutantResult& result) override { results_.push_back(result); }
  void OnFinish() override;

 private:
  std::filesystem::path file_;
  MutationPlan plan_;
  std::vector<MutantResult> results_;
};

}  // namespace whelk
