#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::size_t kDiffLines = 6;
constexpr std::size_t kTestsNamed = 3;

std::string_view WithoutLineEnd(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

// Prints the first `shown` lines after `prefix`, and counts the rest. A single remaining line is
// printed too.
std::string FirstFew(std::span<const std::string> lines, std::size_t shown, std::string_view prefix,
                     std::string_view noun) {
  if (lines.size() <= shown + 1) shown = lines.size();
  std::string text;
  for (const std::string& line : lines.first(shown)) text += Indent(line + '\n', prefix);
  if (shown == lines.size()) return text;
  return text + fmt::format("  and {} more {}s\n", lines.size() - shown, noun);
}

std::string SmallDiff(const Mutant& mutant) {
  const Excerpt excerpt = ExcerptOf(mutant);
  const std::string before = excerpt.before + excerpt.removed + excerpt.after;
  const std::string after = excerpt.before + excerpt.added + excerpt.after;
  if (!mutant.generated()) return Indent(before, "- ") + Indent(after, "+ ");

  // Unchanged lines are removed, so that the changed lines are among those shown.
  std::vector<std::string> old_lines = Lines(before);
  std::vector<std::string> new_lines = Lines(after);
  while (!old_lines.empty() && !new_lines.empty() && old_lines.back() == new_lines.back()) {
    old_lines.pop_back();
    new_lines.pop_back();
  }
  const auto [old_start, new_start] = std::ranges::mismatch(old_lines, new_lines);
  return FirstFew({old_start, old_lines.end()}, kDiffLines, "- ", "line") +
         FirstFew({new_start, new_lines.end()}, kDiffLines, "+ ", "line");
}

std::string DescribeReach(const std::vector<std::string>& tests) {
  if (tests.empty()) return {};
  return fmt::format("reached by {}:\n{}", Count(tests.size(), "test"),
                     FirstFew(tests, kTestsNamed, "  ", "test"));
}

}  // namespace

std::string Readable(std::string_view bytes) { return Printable(ReplaceAll(bytes, "\r\n", "\n")); }

Excerpt ExcerptOf(const Mutant& mutant) {
  const std::string_view source = *mutant.source;
  const Edit& edit = mutant.edit;
  const std::size_t begin = source.substr(0, edit.begin).rfind('\n') + 1;
  const std::size_t last = edit.end > edit.begin ? edit.end - 1 : edit.end;
  const std::size_t end = std::min(source.find('\n', last), source.size());
  std::string_view removed = source.substr(edit.begin, edit.end - edit.begin);
  std::string_view added = edit.replacement;
  const std::string_view after = source.substr(edit.end, end - std::min(end, edit.end));
  if (end < edit.end) {  // The edit includes the last newline.
    removed = WithoutLineEnd(removed);
    added = WithoutLineEnd(added);
  }
  // A stored report contains only UTF-8, and a merged report must read the same as the original
  // run.
  const auto shown = [](std::string_view bytes) { return Readable(ValidUtf8(bytes)); };
  return {shown(source.substr(begin, edit.begin - begin)), shown(removed), shown(added),
          shown(WithoutLineEnd(after))};
}

std::string DescribeFinding(const MutantResult& result) {
  const Mutant& mutant = result.mutant;
  const std::string place = fmt::format("{}:{}", mutant.file.string(), StartOf(mutant).line);
  std::string text;
  if (mutant.generated()) {
    text = fmt::format("{}: {}\n{}", place, Trim(mutant.why), SmallDiff(mutant));
  } else {
    text = fmt::format("declared at {}\n", mutant.origin);
    if (!mutant.why.empty()) text += fmt::format("why: {}\n", Trim(mutant.why));
    if (mutant.placed()) text += place + '\n' + SmallDiff(mutant);
  }
  return Readable(text + Indent(result.reason, "") + DescribeReach(result.covered_by));
}

std::string DescribeBriefly(const MutantResult& result) {
  const auto first_line = [](std::string_view text) { return text.substr(0, text.find('\n')); };
  std::string text(first_line(Trim(result.mutant.why)));
  // The kind "not checked" says all that its reason does.
  const std::string reason = result.survival == SurvivalKind::kNotChecked
                                 ? std::string(Name(result.survival))
                                 : result.reason;
  if (!reason.empty()) text += fmt::format(" ({})", first_line(reason));
  return Readable(Trim(text));
}

std::string DescribeComparison(const MutationRun& run) {
  const BaselineComparison& comparison = *run.comparison;
  const auto unknown = static_cast<std::size_t>(std::ranges::count_if(
      run.results, [&](const MutantResult& result) { return run.IsNew(result); }));
  std::string text = fmt::format("baseline {}: {}, {} known", comparison.file,
                                 Count(unknown, "new finding"), comparison.known.size());
  const std::size_t obsolete = comparison.obsolete.size();
  if (comparison.added) {
    text += fmt::format("; updated with {} added and {} removed", *comparison.added, obsolete);
  } else if (obsolete > 0) {
    text += fmt::format(", {} obsolete", obsolete);
  }
  return Printable(text);
}

std::string DescribeFlakyTest(const FlakyTest& test) {
  return test.id + " both passed and failed with no mutant applied, so none of its kills count";
}

std::string DescribeVerdicts(const Score& score) {
  std::vector<std::string> counts;
  counts.reserve(score.verdicts().size());
  for (const auto& [verdict, count] : score.verdicts()) {
    counts.push_back(fmt::format("{} {}", count, Name(verdict)));
  }
  return Join(counts, ", ");
}

std::string Percentage(double percent) {
  constexpr double kRoundingError = 1e-9;
  return fmt::format("{:g}%", std::floor((percent * 10) + kRoundingError) / 10);
}

std::string_view FailureVerb(Outcome outcome) {
  switch (outcome) {
    case Outcome::kFailed:
      return "fails";
    case Outcome::kCrashed:
      return "crashes";
    case Outcome::kTimedOut:
      return "times out";
    case Outcome::kPassed:
    case Outcome::kSkipped:
      break;
  }
  return {};
}

}  // namespace whelk
