#include <algorithm>

#include <whelk/support/text.hpp>
#include <whelk/testing/check.hpp>

namespace whelk::detail {
namespace {

std::string LongestQuotation(const std::string& description) {
  std::string longest;
  for (const std::string& quoted : Quotations(description)) {
    if (quoted.size() > longest.size()) longest = quoted;
  }
  return ReplaceAll(longest, "\\n", "");
}

// Returns the line that shares the most trigrams with `wanted`, if it has over a third of them.
std::optional<std::size_t> NearestLine(const std::vector<std::string>& lines,
                                       std::string_view wanted) {
  std::optional<std::size_t> nearest;
  std::size_t best = wanted.size() / 3;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::size_t shared = 0;
    for (std::size_t at = 0; at + 3 <= wanted.size(); ++at) {
      if (Contains(lines[i], wanted.substr(at, 3))) ++shared;
    }
    if (shared > best) {
      best = shared;
      nearest = i;
    }
  }
  return nearest;
}

}  // namespace

std::vector<std::string> Quotations(const std::string& description) {
  const std::vector<std::string> pieces = Split(ReplaceAll(description, "\\\"", "\x01"), '"');
  std::vector<std::string> quotations;
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    quotations.push_back(ReplaceAll(pieces[i], "\x01", "\""));
  }
  return quotations;
}

RunMatcher MakeRunMatcher(std::string description, Check<RunResult> check) {
  return CheckMatcher<RunResult>(
      std::move(description), [check = std::move(check)](const RunResult& run, std::ostream& why) {
        if (run.ending == RunResult::Ending::kExited) {
          return check(run, why);
        }
        why << "which did not end by itself";
        return false;
      });
}

bool MatchText(const TextMatcher& matcher, const std::string& text, const std::string& name,
               std::ostream& why) {
  testing::StringMatchResultListener listener;
  if (matcher.MatchAndExplain(text, &listener)) return true;

  constexpr std::size_t kFewLines = 8;
  constexpr std::size_t kWidestLine = 400;
  const std::vector<std::string> lines = Lines(text);
  why << "where " << Printable(name) << (text.empty() ? " is empty" : " does not match");
  if (!listener.str().empty()) why << ", " << listener.str();
  if (text.ends_with('\n') && matcher.Matches(text.substr(0, text.size() - 1))) {
    why << ", only because of its final newline: add \\n, or use HasLine";
  }
  if (lines.size() > kFewLines) {
    if (const auto nearest = NearestLine(lines, LongestQuotation(Describe(matcher)))) {
      why << "\n  its nearest line is " << *nearest + 1 << ": "
          << Printable(lines[*nearest].substr(0, kWidestLine));
      return false;
    }
  }
  for (const std::string& line : Lines(LastLines(text, kFewLines))) {
    why << "\n  | " << Printable(line.substr(0, kWidestLine));
  }
  return false;
}

}  // namespace whelk::detail
