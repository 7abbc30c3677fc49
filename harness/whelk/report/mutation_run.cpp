#include <whelk/report/mutation_run.hpp>
#include <whelk/support/files.hpp>

namespace whelk {

void MutationRun::Replay(std::span<const std::unique_ptr<MutationListener>> listeners) const {
  for (const auto& listener : listeners) listener->OnStart(plan);
  for (const MutantResult& result : results) {
    for (const auto& listener : listeners) listener->OnMutant(result);
  }
  for (const auto& listener : listeners) listener->OnFinish();
}

void MutationDocument::OnFinish() { ReplaceFile(file_, Render(run_)); }

}  // namespace whelk
