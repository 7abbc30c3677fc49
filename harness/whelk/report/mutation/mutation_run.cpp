#include <algorithm>

#include <whelk/report/mutation/mutation_run.hpp>
#include <whelk/support/files.hpp>

namespace whelk {

bool MutationRun::IsNew(const MutantResult& result) const {
  return IsFinding(result) && !(comparison && comparison->known.contains(result.index));
}

Score MutationRun::TotalScore() const {
  Score score;
  for (const MutantResult& result : results) score.Add(result);
  return score;
}

bool MutationRun::Passes() const {
  if (!comparison) return TotalScore().Passes(plan.min_score);
  return TotalScore().Passes(plan.min_score.value_or(0)) &&
         std::ranges::none_of(results, [&](const MutantResult& result) { return IsNew(result); });
}

void MutationRun::Replay(MutationListener& listener) const {
  listener.OnStart(plan);
  for (const MutantResult& result : results) listener.OnMutant(result);
  for (const FlakyTest& test : flaky_tests) listener.OnFlakyTest(test);
  if (comparison) listener.OnComparison(*comparison);
  listener.OnFinish();
}

void MutationRecorder::OnRevised(const MutantResult& caught, const MutantResult& revised) {
  *std::ranges::lower_bound(run_.results, caught.index, {}, &MutantResult::index) = revised;
}

void MutationDocument::OnFinish() { ReplaceFile(file_, Render(run())); }

}  // namespace whelk
