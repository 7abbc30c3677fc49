#include <whelk/report/mutation_run.hpp>
#include <whelk/support/files.hpp>

namespace whelk {

void MutationRun::Replay(MutationListener& listener) const {
  listener.OnStart(plan);
  for (const MutantResult& result : results) listener.OnMutant(result);
  listener.OnFinish();
}

void MutationDocument::OnFinish() { ReplaceFile(file_, Render(run_)); }

}  // namespace whelk
