#include <algorithm>

#include <whelk/mutation/score.hpp>

namespace whelk {

bool IsCaught(const MutantResult& result) {
  return result.verdict == Verdict::kKilled ||
         (result.verdict == Verdict::kTimeout && result.mutant.generated());
}

bool IsFinding(const MutantResult& result) {
  return !IsCaught(result) && result.verdict != Verdict::kIgnored;
}

std::string FlakyTestReason(const std::string& test) {
  return test + " is flaky, so its failure does not count\n";
}

std::optional<MutantResult> WithoutFlakyKill(const MutantResult& result,
                                             std::span<const FlakyTest> flaky) {
  const auto killer =
      std::ranges::find_first_of(flaky, result.killed_by, std::ranges::equal_to(), &FlakyTest::id);
  if (!IsCaught(result) || killer == flaky.end()) return std::nullopt;
  MutantResult revised = result;
  revised.verdict = Verdict::kFlaky;
  revised.reason = FlakyTestReason(killer->id);
  revised.killed_by.clear();
  return revised;
}

void Score::Add(const MutantResult& result) {
  ++verdicts_[result.verdict];
  if (!result.mutant.generated()) {
    named_finding_ = named_finding_ || IsFinding(result);
  } else if (result.verdict != Verdict::kIgnored) {
    ++(IsCaught(result) ? caught_ : missed_);
  }
}

std::optional<double> Score::percent() const {
  if (caught_ + missed_ == 0) return std::nullopt;
  return 100.0 * static_cast<double>(caught_) / static_cast<double>(caught_ + missed_);
}

bool Score::Passes(std::optional<double> min_score) const {
  return !named_finding_ && percent().value_or(100) >= min_score.value_or(100);
}

}  // namespace whelk
