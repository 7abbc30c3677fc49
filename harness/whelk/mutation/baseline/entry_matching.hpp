// Pairs the baseline entries whose ids no longer exist with the mutants that an edit made of them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <whelk/mutation/baseline/baseline_file.hpp>

namespace whelk {

struct UnpairedMutant {
  std::string id{};
  MutantContext context{};
  // For an entry: its file or function no longer exists, so it may match the same code elsewhere.
  bool displaced = false;
  // For a current mutant: among equally good matches, the highest priority wins.
  int priority = 0;
};

// Returns pairs of indexes into `entries` and `mutants`, in which each index occurs at most once.
// A pair has the same operator, and either similar code in the same function or displaced code.
// Similar lines share 70% of their words, or half if the command is the same. If a line that was
// not tried matches equally well, that line gets the entry.
std::vector<std::pair<std::size_t, std::size_t>> MatchEntries(
    std::span<const UnpairedMutant> entries, std::span<const UnpairedMutant> mutants);

}  // namespace whelk
