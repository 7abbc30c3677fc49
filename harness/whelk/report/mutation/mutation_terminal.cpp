#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include <whelk/report/mutation/coverage_gaps.hpp>
#include <whelk/report/mutation/finding_groups.hpp>
#include <whelk/report/mutation/mutation_terminal.hpp>
#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::string_view kMargin = "          ";

// Formats the first line of an entry. `text` starts at the margin, unless the label is too long.
std::string Headline(const Console& console, Colour colour, std::string_view label,
                     std::string_view text) {
  return fmt::format("{}{}{}\n", console.Paint(colour, label),
                     kMargin.substr(std::min(label.size(), kMargin.size() - 2)), Printable(text));
}

std::string PaintDiff(const Console& console, std::string_view finding) {
  std::string text;
  for (std::string& line : Lines(finding)) {
    if (line.starts_with("- ")) line = console.Paint(Colour::kRed, line);
    if (line.starts_with("+ ")) line = console.Paint(Colour::kGreen, line);
    text += line + '\n';
  }
  return text;
}

std::string FindingInFull(const Console& console, const MutantResult& result) {
  return Headline(console, Colour::kRed, Name(result.verdict), result.mutant.id) +
         Indent(PaintDiff(console, DescribeFinding(result)), kMargin);
}

std::string GroupInBrief(const Console& console, const FindingGroup& group) {
  std::string text = fmt::format("{}: {}\n", group.place, group.code);
  for (const MutantResult* result : group.findings) {
    text += "  " + Headline(console, Colour::kRed, Name(result->verdict),
                            DescribeBriefly(*result) + "  " + result->mutant.id);
    // A check that is false only with this mutant would have killed it, if it were enforced.
    for (const std::string& line : Lines(result->reason)) {
      if (line.starts_with("WW01")) text += "  " + Indent(Printable(line), kMargin);
    }
  }
  return text;
}

}  // namespace

void MutationTerminal::OnStart(const MutationPlan& plan) {
  MutationRecorder::OnStart(plan);
  ShowProgress();
}

void MutationTerminal::OnBaseline(const TestCase& test, const TestResult& result) {
  ++tests_done_;
  if (result.outcome != Outcome::kPassed) {
    const bool skipped = result.outcome == Outcome::kSkipped;
    if (!skipped) ++tests_failed_;
    const std::string_view failure_verb =
        result.excess.empty() ? FailureVerb(result.outcome) : result.excess;
    const std::string text =
        fmt::format("{} {} with no mutant applied", test.id, skipped ? "is skipped" : failure_verb);
    Print(Headline(console_, skipped ? Colour::kYellow : Colour::kRed, "baseline", text) +
          Indent(Printable(LastLines(result.output, skipped ? 3 : 60)), kMargin));
  }
  ShowProgress();
}

void MutationTerminal::OnBaselineFailed() {
  PrintSection(fmt::format("{} of {} failed unmutated, so no mutant was tried\n{}", tests_failed_,
                           Count(run().plan.baseline_tests, "test"),
                           Printable(run().plan.baseline_advice)));
}

void MutationTerminal::OnMutant(const MutantResult& result) {
  MutationRecorder::OnMutant(result);
  if (!result.cached && result.tests_run > 0) eta_.Add(EtaEstimator::Clock::now());
  PrintResult(result);
}

void MutationTerminal::OnRevised(const MutantResult& caught, const MutantResult& revised) {
  MutationRecorder::OnRevised(caught, revised);
  PrintResult(revised);
}

void MutationTerminal::PrintResult(const MutantResult& result) {
  const Mutant& mutant = result.mutant;
  if (IsFinding(result)) {
    ++findings_;
    if (!mutant.generated()) Print(FindingInFull(console_, result));
  } else if (result.verdict == Verdict::kTimeout) {
    Print(Headline(console_, Colour::kGreen, Name(result.verdict),
                   Trim(mutant.id + "  " + result.reason)));
  } else if (!mutant.generated()) {
    Print(Headline(console_, Colour::kGreen, Name(result.verdict),
                   mutant.id + "  by " + Join(result.killed_by, ", ")));
  }
  ShowProgress();
}

void MutationTerminal::OnFinish() {
  PrintFindings();
  PrintUncovered();
  PrintFlakyTests();
  PrintObsoleteEntries();
  PrintHints();
  PrintSection(Summary());
}

void MutationTerminal::PrintFindings() {
  std::string text;
  for (const FindingGroup& group : GroupFindings(run())) {
    if (!details_) {
      text += GroupInBrief(console_, group);
      continue;
    }
    for (const MutantResult* result : group.findings) text += FindingInFull(console_, *result);
  }
  PrintSection(text);
}

void MutationTerminal::PrintUncovered() {
  std::string gaps;
  for (const Gap& gap : FindGaps(run())) {
    gaps += Headline(console_, Colour::kYellow, Name(Verdict::kNotCovered),
                     gap.Place() + "  " + Count(gap.mutants, "mutant"));
  }
  PrintSection(gaps);
  // The sources of which no test runs any line, by the likely cause.
  std::map<std::string, std::set<std::string>> sources_not_run;
  for (const MutantResult& result : run().results) {
    if (result.verdict == Verdict::kNotCovered && !result.reason.empty() && run().IsNew(result)) {
      sources_not_run[result.reason].insert(result.mutant.file);
    }
  }
  for (const auto& [cause, files] : sources_not_run) {
    const std::string names = Join(std::vector(files.begin(), files.end()), ", ");
    PrintSection(
        Printable("note: no test ran any line of " + names + '\n' + Indent(cause, "      ")));
  }
}

void MutationTerminal::PrintFlakyTests() {
  std::string text;
  for (const FlakyTest& test : run().flaky_tests) {
    text += Headline(console_, Colour::kYellow, "flaky test", DescribeFlakyTest(test)) +
            Indent(Printable(LastLines(test.output, 10)), kMargin);
  }
  PrintSection(text);
}

void MutationTerminal::PrintObsoleteEntries() {
  const std::optional<BaselineComparison>& comparison = run().comparison;
  if (!comparison || comparison->obsolete.empty()) return;
  std::string text = comparison->added
                         ? "removed from the baseline:\n"
                         : "obsolete in the baseline; --update-baseline removes them:\n";
  for (const ObsoleteEntry& entry : comparison->obsolete) {
    text += "  " + Headline(console_, Colour::kGreen, Printable(entry.state),
                            Trim(entry.description + "  " + entry.id));
  }
  PrintSection(text);
}

void MutationTerminal::PrintHints() {
  const auto is_new_generated = [&](const MutantResult& result) {
    return result.mutant.generated() && run().IsNew(result);
  };
  if (std::ranges::any_of(run().results, is_new_generated)) {
    std::string hint =
        "hint: once a test kills a mutant, `whelk add NAME --from ID TEST` keeps it as a named "
        "one;\n"
        "      `# whelk: ignore REASON` on a statement silences its mutants";
    if (run().comparison) hint += ";\n      --update-baseline accepts the survivors as known";
    if (!details_)
      hint += ";\n      --details shows each survivor's diff and the tests that reach it";
    PrintSection(hint + '\n');
  }
  if (run().TotalScore().verdicts().contains(Verdict::kTimeout) && run().plan.uses_real_time) {
    PrintSection(
        "hint: a mutant that only sleeps longer also times out; use --virtual-time to rule that "
        "out\n");
  }
}

void MutationTerminal::Print(std::string_view text) {
  console_.PrintProse(text);
  printed_ = true;
}

void MutationTerminal::PrintSection(std::string_view text) {
  if (!text.empty()) Print(fmt::format("{}{}", printed_ ? "\n" : "", text));
}

std::string MutationTerminal::Summary() const {
  const std::size_t done = run().results.size();
  const Score score = run().TotalScore();
  if (run().untried() > 0) {
    return fmt::format("interrupted after {} of {}{}\n", done, Count(run().plan.mutants, "mutant"),
                       done == 0 ? "" : ": " + DescribeVerdicts(score));
  }
  std::string text = Count(done, "mutant");
  if (run().plan.shard.count > 1) {
    text += fmt::format(" in shard {}/{}", run().plan.shard.number, run().plan.shard.count);
  }
  text += fmt::format(": {}\n", done == 0 ? "nothing to try" : DescribeVerdicts(score));
  const auto cached =
      static_cast<std::size_t>(std::ranges::count(run().results, true, &MutantResult::cached));
  if (cached > 0) text += fmt::format("{} from the cache\n", Count(cached, "verdict"));
  if (const std::optional<double> percent = score.percent()) {
    const bool enough = *percent >= run().plan.min_score.value_or(run().comparison ? 0 : 100);
    text +=
        "score: " + console_.Paint(enough ? Colour::kGreen : Colour::kRed, Percentage(*percent));
    text += " of generated mutants caught";
    if (run().plan.min_score) {
      text += fmt::format(", which {} the minimum of {:g}%", enough ? "meets" : "is below",
                          *run().plan.min_score);
    }
    text += '\n';
  }
  if (run().comparison) text += DescribeComparison(run()) + '\n';
  return text;
}

void MutationTerminal::ShowProgress() {
  const std::size_t done = run().results.size();
  if (done == 0 && tests_done_ < run().plan.baseline_tests) {
    console_.Progress(
        fmt::format("{}/{} tests run unmutated", tests_done_, run().plan.baseline_tests));
    return;
  }
  std::string line = fmt::format("{}/{} mutants tried", done, run().plan.mutants);
  if (findings_ > 0) line += fmt::format(", {} not caught", findings_);
  const std::string left = eta_.TimeLeft(run().untried());
  console_.Progress(left.empty() ? line : line + ", " + left);
}

}  // namespace whelk
