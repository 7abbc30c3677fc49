#include <fmt/format.h>

#include <whelk/mutation/baseline/baseline_comparison.hpp>
#include <whelk/report/mutation/baseline_gate.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>

namespace whelk {

BaselineGate::BaselineGate(BaselineRequest request, MutationListener& reports)
    : request_(std::move(request)), reports_(reports) {
  if (request_.update && request_.file.empty()) {
    throw Error(
        "--update-baseline needs a file: give --baseline FILE, or set `baseline` in whelk.toml");
  }
  if (!request_.file.empty()) ReadBaseline();
}

void BaselineGate::ReadBaseline() {
  const std::string& name = request_.file;
  if (std::filesystem::exists(request_.file)) {
    baseline_ = BaselineFile::Parse(ReadFile(request_.file), name);
  } else if (!request_.update) {
    throw Error(
        fmt::format("the baseline {} does not exist; create it with --update-baseline", name));
  }
}

void BaselineGate::OnStart(const MutationPlan& plan) {
  MutationPlan marked = plan;
  marked.filtered = plan.filtered || request_.filtered;
  MutationRecorder::OnStart(marked);
  reports_.OnStart(marked);
}

void BaselineGate::OnBaseline(const TestCase& test, const TestResult& result) {
  reports_.OnBaseline(test, result);
}

void BaselineGate::OnBaselineFailed() { reports_.OnBaselineFailed(); }

void BaselineGate::OnMutant(const MutantResult& result) {
  MutationRecorder::OnMutant(result);
  reports_.OnMutant(result);
}

void BaselineGate::OnRevised(const MutantResult& caught, const MutantResult& revised) {
  MutationRecorder::OnRevised(caught, revised);
  reports_.OnRevised(caught, revised);
}

void BaselineGate::OnFlakyTest(const FlakyTest& test) { reports_.OnFlakyTest(test); }

void BaselineGate::OnFinish() {
  try {
    if (!request_.file.empty()) Compare();
  } catch (...) {
    reports_.OnFinish();  // The results of a long run are reported even so.
    throw;
  }
  if (run().comparison) reports_.OnComparison(*run().comparison);
  reports_.OnFinish();
}

void BaselineGate::Compare() {
  const bool update = request_.update && run().untried() == 0;
  // The file may have been edited while the mutants ran.
  if (update && std::filesystem::is_regular_file(request_.file)) ReadBaseline();
  BaselineComparison comparison = CompareWithBaseline(
      baseline_, run().results, CanSeeDeletedFiles() ? request_.checkout : "", update);
  comparison.file = request_.file;
  if (update) ReplaceFile(request_.file, baseline_.Format());
  OnComparison(comparison);
}

// A missing file may have been renamed to one that this run did not try. `whelk merge` may also run
// where there is no checkout.
bool BaselineGate::CanSeeDeletedFiles() const {
  const MutationRun& whole = run();
  if (whole.plan.filtered || whole.plan.shard.count > 1 || whole.untried() > 0) return false;
  return !whole.results.empty() &&
         std::filesystem::exists(request_.checkout / whole.results.back().mutant.file);
}

}  // namespace whelk
