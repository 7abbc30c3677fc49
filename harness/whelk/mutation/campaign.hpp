// A whole mutation run: the baseline and coverage, then each verdict.
#pragma once

#include <optional>
#include <vector>

#include <whelk/mutation/roster.hpp>
#include <whelk/mutation/test_bench.hpp>
#include <whelk/suite/mutation_events.hpp>

namespace whelk {

struct Campaign {
  // Of all shards.
  std::vector<Candidate> roster{};
  Shard shard{};
  std::optional<double> min_score{};
};

enum class CampaignResult { kPassed, kFindings, kBaselineFailed };

// Changes nothing in the project, and leaves nothing behind but the cache.
CampaignResult RunCampaign(Campaign campaign, BenchSetup setup, MutationListener& listener);

}  // namespace whelk
