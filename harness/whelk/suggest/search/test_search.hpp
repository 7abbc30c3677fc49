// Searches for a .bats test that tells a surviving mutant from the original code.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <whelk/bats/worker.hpp>
#include <whelk/mutation/run/mutation_runner.hpp>
#include <whelk/suggest/search/trial_runner.hpp>

namespace whelk::suggest {

struct SearchResult {
  std::optional<Draft> draft{};
  // Without a draft, the reason why there is none.
  std::string obstacle{};
};

// `tests` are the .bats tests that reach the mutant, with the most promising first.
SearchResult SearchForTest(const Survivor& survivor, const std::vector<std::size_t>& tests,
                           const bats::WorkerSettings& settings, TrialRunner& runner,
                           std::size_t worker);

}  // namespace whelk::suggest
