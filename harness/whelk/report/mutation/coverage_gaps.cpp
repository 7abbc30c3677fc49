#include <utility>

#include <whelk/report/mutation/coverage_gaps.hpp>

namespace whelk {

void CoverageGaps::Add(const MutantResult& result) {
  // If indexes are missing, another shard has those mutants, and they may be covered.
  if (std::exchange(next_index_, result.index + 1) != result.index) in_gap_ = false;
  if (result.verdict == Verdict::kIgnored) return;
  if (result.verdict != Verdict::kNotCovered) {
    in_gap_ = false;
    return;
  }
  const Mutant& mutant = result.mutant;
  const Position start = PositionAt(*mutant.source, mutant.edit.begin);
  if (!in_gap_ || gaps_.back().file != mutant.file || start.line < gaps_.back().last_line) {
    gaps_.push_back({.file = mutant.file, .start = start});
  }
  in_gap_ = true;
  gaps_.back().last_line = start.line;
  ++gaps_.back().mutants;
}

}  // namespace whelk
