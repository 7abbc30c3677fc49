// A whole mutation run: the baseline and coverage, then each verdict.
#pragma once

#include <optional>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/run/test_executor.hpp>
#include <whelk/mutation/select/mutant_selection.hpp>

namespace whelk {

struct MutationRequest {
  // Of all shards.
  std::vector<Candidate> candidates{};
  Shard shard{};
  std::optional<double> min_score{};
};

enum class MutationOutcome { kPassed, kFindings, kBaselineFailed };

// Changes nothing in the project, and leaves nothing behind but the cache.
MutationOutcome RunMutation(MutationRequest request, ExecutorSetup setup,
                            MutationListener& listener);

}  // namespace whelk
