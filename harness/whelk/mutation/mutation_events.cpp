#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

std::string Edit::ApplyTo(std::string_view source) const {
  return std::string(source).replace(begin, end - begin, replacement);
}

std::string_view Name(Verdict verdict) {
  switch (verdict) {
    case Verdict::kKilled:
      return "killed";
    case Verdict::kSurvived:
      return "survived";
    case Verdict::kStale:
      return "stale";
    case Verdict::kInvalid:
      return "invalid";
    case Verdict::kTimeout:
      return "timeout";
    case Verdict::kNotCovered:
      return "not covered";
    case Verdict::kIgnored:
      return "ignored";
    case Verdict::kTextOnly:
      return "text only";
    case Verdict::kFlaky:
      return "flaky";
  }
  return {};
}

std::string_view Name(SurvivalKind kind) {
  if (kind == SurvivalKind::kNone) return {};
  return kind == SurvivalKind::kNeverTriggered ? "never triggered" : "not checked";
}

}  // namespace whelk
