// A whole run of named mutants: the baseline, then each verdict.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <whelk/mutation/mutants_file.hpp>
#include <whelk/mutation/project.hpp>
#include <whelk/suite/mutation_events.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

struct Campaign {
  Project project{};
  std::vector<NamedMutant> mutants{};
  std::vector<std::unique_ptr<Suite>> suites{};
  std::vector<std::unique_ptr<MutationListener>> listeners{};
  std::size_t jobs = 1;
};

enum class CampaignResult { kAllKilled, kFindings, kBaselineFailed };

// Changes nothing in the project, and leaves nothing behind.
CampaignResult RunCampaign(const Campaign& campaign);

}  // namespace whelk
