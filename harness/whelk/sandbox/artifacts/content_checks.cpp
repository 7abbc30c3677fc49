#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include <whelk/sandbox/artifacts/content_checks.hpp>
#include <whelk/sandbox/artifacts/line_diff.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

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

constexpr std::size_t kWidestShownLine = 400;

std::string ShownLine(std::string_view line) {
  return Printable(line.substr(0, kWidestShownLine)) +
         (line.size() > kWidestShownLine ? "...\n" : "\n");
}

std::size_t FirstDifference(std::string_view one, std::string_view other) {
  return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

// Returns a line for a difference that a diff does not show well.
std::string HiddenCause(std::string_view expected, std::string_view actual) {
  const auto without_returns = [](std::string_view text) { return ReplaceAll(text, "\r\n", "\n"); };
  if (without_returns(expected) == without_returns(actual))
    return "They differ only in their line endings, CRLF and LF.\n";
  if (without_returns(WithoutBom(expected)) == without_returns(WithoutBom(actual)))
    return "One of them starts with a byte-order mark.\n";
  const std::size_t at = FirstDifference(expected, actual);
  const std::size_t column = at - (actual.substr(0, at).rfind('\n') + 1);
  if (column < kWidestShownLine - 1) return "";
  constexpr std::size_t kShown = 30;
  return fmt::format("The first difference is near column {} of line {}:\n-...{}+...{}", column + 1,
                     LineAt(actual, at),
                     ShownLine(Split(expected.substr(at - kShown, 2 * kShown), '\n').front()),
                     ShownLine(Split(actual.substr(at - kShown, 2 * kShown), '\n').front()));
}

}  // namespace

std::optional<std::string> WhyNotLacking(std::string_view text, std::string_view part) {
  if (text.empty()) return "is empty, so there was nothing to check";
  const std::size_t at = text.find(part);
  if (at == std::string_view::npos) return std::nullopt;
  return fmt::format("contains {} on line {}", Printable(ShellQuote(part)), LineAt(text, at));
}

std::string ExcerptFor(std::string_view text, std::string_view wanted) {
  constexpr std::size_t kFewLines = 8;
  if (const std::vector<std::string> lines = Lines(text); lines.size() > kFewLines) {
    if (const auto nearest = NearestLine(lines, wanted))
      return fmt::format("its nearest line is {}: {}", *nearest + 1, ShownLine(lines[*nearest]));
  }
  std::string excerpt;
  for (const std::string& line : Lines(LastLines(text, kFewLines)))
    excerpt += "| " + ShownLine(line);
  return excerpt;
}

std::string ExplainDifference(std::string_view expected, std::string_view actual) {
  if (IsUtf16(expected) != IsUtf16(actual)) return "Only one of them is encoded as UTF-16.\n";
  if (Contains(expected, {"\0", 1}) || Contains(actual, {"\0", 1})) {
    return fmt::format("Binary content differs at byte {}. Expected {}, and got {}.\n",
                       FirstDifference(expected, actual) + 1, Count(expected.size(), "byte"),
                       actual.size());
  }
  constexpr std::size_t kMostDiffLines = 100;
  const std::vector<std::string> lines = Lines(UnifiedDiff(expected, actual));
  std::string shown;
  for (std::size_t i = 0; i < std::min(lines.size(), kMostDiffLines); ++i)
    shown += ShownLine(lines[i]);
  if (lines.size() > kMostDiffLines)
    shown += fmt::format("[{}]\n", Count(lines.size() - kMostDiffLines, "more line"));
  return shown + HiddenCause(expected, actual);
}

std::optional<std::string> NearestPath(const std::string& glob,
                                       std::span<const std::string> paths) {
  // Compares only the last components of each path, as many as the glob names.
  const std::string tail = glob.substr(Contains(glob, "**/") ? glob.rfind("**/") + 3 : 0);
  const auto depth = static_cast<std::size_t>(std::ranges::count(tail, '/')) + 1;
  std::vector<std::string> tails;
  for (const std::string& path : paths) {
    const std::vector<std::string> names = Split(path, '/');
    tails.push_back(Join(std::span(names).last(std::min(depth, names.size())), "/"));
  }
  const auto nearest = Nearest(tail, tails);
  if (!nearest) return std::nullopt;
  return paths[static_cast<std::size_t>(std::ranges::find(tails, *nearest) - tails.begin())];
}

}  // namespace whelk
