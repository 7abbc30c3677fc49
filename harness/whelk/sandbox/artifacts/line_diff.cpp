#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

#include <whelk/sandbox/artifacts/line_diff.hpp>

namespace whelk {
namespace {

using LineSpan = std::span<const std::string_view>;

std::vector<std::string_view> LinesWithEndings(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

// In Myers's algorithm, rounds[d][i] is the furthest line of the old text that d edits can reach,
// if i of them are deletions.
using EditRounds = std::vector<std::vector<std::size_t>>;

bool EndsWithInsertion(const std::vector<std::size_t>& previous, std::size_t deletions) {
  return deletions == 0 ||
         (deletions < previous.size() && previous[deletions - 1] < previous[deletions]);
}

std::string TraceEdits(const EditRounds& rounds, std::size_t deletions) {
  std::string marks;
  for (std::size_t round = rounds.size() - 1; round > 0; --round) {
    const std::size_t end = rounds[round][deletions];
    const bool inserted = EndsWithInsertion(rounds[round - 1], deletions);
    if (!inserted) --deletions;
    marks.append(end - rounds[round - 1][deletions] - (inserted ? 0 : 1), ' ');
    marks += inserted ? '+' : '-';
  }
  marks.append(rounds[0][0], ' ');
  std::ranges::reverse(marks);
  return marks;
}

// Returns a mark for each line of the diff: ' ', '-' or '+'.
std::string EditMarks(LineSpan before, LineSpan after) {
  constexpr std::size_t kMostEdits = 1000;  // Time and memory grow with its square.
  EditRounds rounds;
  for (std::size_t round = 0; round <= kMostEdits; ++round) {
    rounds.emplace_back();
    for (std::size_t deletions = 0; deletions <= round; ++deletions) {
      std::size_t from = 0;
      if (round > 0) {
        const std::vector<std::size_t>& previous = rounds[round - 1];
        from = EndsWithInsertion(previous, deletions) ? previous[deletions]
                                                      : previous[deletions - 1] + 1;
      }
      std::size_t to = from + round - (2 * deletions);
      while (from < before.size() && to < after.size() && before[from] == after[to]) {
        ++from;
        ++to;
      }
      rounds.back().push_back(from);
      if (from == before.size() && to == after.size()) return TraceEdits(rounds, deletions);
    }
  }
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  return std::string(same, ' ') + std::string(before.size() - same, '-') +
         std::string(after.size() - same, '+');
}

// Returns the position after the last change of the hunk whose first change is at `first`.
std::size_t EndOfChanges(const std::string& marks, std::size_t first, std::size_t context) {
  const std::size_t gap = marks.find(std::string((2 * context) + 1, ' '), first);
  return marks.find_last_not_of(' ', gap) + 1;
}

}  // namespace

std::string UnifiedDiff(std::string_view before, std::string_view after) {
  constexpr std::size_t kContext = 3;
  const std::vector<std::string_view> old_lines = LinesWithEndings(before);
  const std::vector<std::string_view> new_lines = LinesWithEndings(after);
  const std::string marks = EditMarks(old_lines, new_lines);
  std::string diff;
  std::size_t from = 0;
  std::size_t to = 0;
  for (std::size_t at = 0; marks.find_first_not_of(' ', at) != std::string::npos;) {
    const std::size_t first = marks.find_first_not_of(' ', at);
    const std::size_t skipped = first - at - std::min(first - at, kContext);
    const std::size_t end = std::min(EndOfChanges(marks, first, kContext) + kContext, marks.size());
    const std::size_t old_start = from += skipped;
    const std::size_t new_start = to += skipped;
    std::string hunk;
    for (at += skipped; at < end; ++at) {
      (hunk += marks[at]) += marks[at] == '+' ? new_lines[to] : old_lines[from];
      if (!hunk.ends_with('\n')) hunk += "\n\\ No newline at end of file\n";
      if (marks[at] != '+') ++from;
      if (marks[at] != '-') ++to;
    }
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", std::min(old_start + 1, from), from - old_start,
                        std::min(new_start + 1, to), to - new_start, hunk);
  }
  return diff;
}

}  // namespace whelk
