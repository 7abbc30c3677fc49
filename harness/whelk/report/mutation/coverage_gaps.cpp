#include <utility>

#include <fmt/format.h>

#include <whelk/report/mutation/coverage_gaps.hpp>

namespace whelk {

std::string Gap::Place() const {
  const std::string end = last_line == start.line ? "" : fmt::format("-{}", last_line);
  return fmt::format("{}:{}{}", file.string(), start.line, end);
}

std::vector<Gap> FindGaps(const MutationRun& run) {
  std::vector<Gap> gaps;
  std::size_t next_index = 0;
  bool in_gap = false;
  for (const MutantResult& result : run.results) {
    // If indexes are missing, another shard has those mutants, and they may be covered.
    if (std::exchange(next_index, result.index + 1) != result.index) in_gap = false;
    if (result.verdict == Verdict::kIgnored) continue;
    if (result.verdict != Verdict::kNotCovered || !run.IsNew(result)) {
      in_gap = false;
      continue;
    }
    const Mutant& mutant = result.mutant;
    const Position start = StartOf(mutant);
    if (!in_gap || gaps.back().file != mutant.file || start.line < gaps.back().last_line) {
      gaps.push_back({.file = mutant.file, .start = start});
    }
    in_gap = true;
    gaps.back().last_line = start.line;
    ++gaps.back().mutants;
  }
  return gaps;
}

}  // namespace whelk
