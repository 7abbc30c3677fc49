#include <algorithm>

#include <whelk/report/mutation/mutation_run.hpp>
#include <whelk/support/files.hpp>

namespace whelk {

void MutationRun::Replay(MutationListener& listener) const {
  listener.OnStart(plan);
  for (const MutantResult& result : results) listener.OnMutant(result);
  for (const FlakyTest& test : flaky_tests) listener.OnFlakyTest(test);
  listener.OnFinish();
}

void MutationDocument::OnRevised(const MutantResult& caught, const MutantResult& revised) {
  *std::ranges::lower_bound(run_.results, caught.index, {}, &MutantResult::index) = revised;
}

void MutationDocument::OnFinish() { ReplaceFile(file_, Render(run_)); }

}  // namespace whelk
