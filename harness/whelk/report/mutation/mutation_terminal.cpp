#include <algorithm>

#include <fmt/format.h>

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

std::string DescribeGap(const Gap& gap) {
  const std::string end = gap.last_line == gap.start.line ? "" : fmt::format("-{}", gap.last_line);
  return fmt::format("{}:{}{}  {}", gap.file.string(), gap.start.line, end,
                     Count(gap.mutants, "mutant"));
}

}  // namespace

void MutationTerminal::OnStart(const MutationPlan& plan) {
  plan_ = plan;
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
                           Count(plan_.baseline_tests, "test"), Printable(plan_.baseline_advice)));
}

void MutationTerminal::OnMutant(const MutantResult& result) {
  ++mutants_done_;
  uncovered_.Add(result);
  eta_.Add(result, EtaEstimator::Clock::now());
  Record(result);
}

void MutationTerminal::OnRevised(const MutantResult& caught, const MutantResult& revised) {
  if (caught.cached) --cached_;
  score_.Remove(caught);
  Record(revised);
}

void MutationTerminal::OnFlakyTest(const FlakyTest& test) {
  flaky_tests_ += Headline(console_, Colour::kYellow, "flaky test", DescribeFlakyTest(test)) +
                  Indent(Printable(LastLines(test.output, 10)), kMargin);
}

void MutationTerminal::Record(const MutantResult& result) {
  if (result.cached) ++cached_;
  score_.Add(result);
  const Mutant& mutant = result.mutant;
  if (result.verdict == Verdict::kNotCovered && !result.reason.empty()) {
    sources_not_run_[result.reason].insert(mutant.file);
  }
  if (IsFinding(result)) {
    ++findings_;
    generated_finding_ = generated_finding_ || mutant.generated();
    if (result.verdict != Verdict::kNotCovered) {
      Print(Headline(console_, Colour::kRed, Name(result.verdict), mutant.id) +
            Indent(PaintDiff(console_, DescribeFinding(result)), kMargin));
    }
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
  std::string gaps;
  for (const Gap& gap : uncovered_.gaps()) {
    gaps += Headline(console_, Colour::kYellow, Name(Verdict::kNotCovered), DescribeGap(gap));
  }
  if (!gaps.empty()) PrintSection(gaps);
  for (const auto& [cause, files] : sources_not_run_) {
    const std::string names = Join(std::vector(files.begin(), files.end()), ", ");
    PrintSection(
        Printable("note: no test ran any line of " + names + '\n' + Indent(cause, "      ")));
  }
  if (!flaky_tests_.empty()) PrintSection(flaky_tests_);
  if (generated_finding_) {
    PrintSection(
        "hint: once a test kills a mutant, `whelk add NAME --from ID TEST` keeps it as a named "
        "one;\n"
        "      `# whelk: ignore REASON` on a statement silences its mutants\n");
  }
  if (score_.verdicts().contains(Verdict::kTimeout) && plan_.uses_real_time) {
    PrintSection(
        "hint: a mutant that only sleeps longer also times out; use --virtual-time to rule that "
        "out\n");
  }
  PrintSection(Summary());
}

void MutationTerminal::Print(std::string_view text) {
  console_.PrintProse(text);
  printed_ = true;
}

void MutationTerminal::PrintSection(std::string_view text) {
  Print(fmt::format("{}{}", printed_ ? "\n" : "", text));
}

std::string MutationTerminal::Summary() const {
  if (mutants_done_ < plan_.mutants) {
    return fmt::format("interrupted after {} of {}{}\n", mutants_done_,
                       Count(plan_.mutants, "mutant"),
                       mutants_done_ == 0 ? "" : ": " + DescribeVerdicts(score_));
  }
  std::string text = Count(mutants_done_, "mutant");
  if (plan_.shard.count > 1) {
    text += fmt::format(" in shard {}/{}", plan_.shard.number, plan_.shard.count);
  }
  text += fmt::format(": {}\n", mutants_done_ == 0 ? "nothing to try" : DescribeVerdicts(score_));
  if (cached_ > 0) text += fmt::format("{} from the cache\n", Count(cached_, "verdict"));
  if (const std::optional<double> percent = score_.percent()) {
    const bool enough = *percent >= plan_.min_score.value_or(100);
    text +=
        "score: " + console_.Paint(enough ? Colour::kGreen : Colour::kRed, Percentage(*percent));
    text += " of generated mutants caught";
    if (plan_.min_score) {
      text += fmt::format(", which {} the minimum of {:g}%", enough ? "meets" : "is below",
                          *plan_.min_score);
    }
    text += '\n';
  }
  return text;
}

void MutationTerminal::ShowProgress() {
  if (mutants_done_ == 0 && tests_done_ < plan_.baseline_tests) {
    console_.Progress(fmt::format("{}/{} tests run unmutated", tests_done_, plan_.baseline_tests));
    return;
  }
  std::string line = fmt::format("{}/{} mutants tried", mutants_done_, plan_.mutants);
  if (findings_ > 0) line += fmt::format(", {} not caught", findings_);
  const std::string left = eta_.TimeLeft(plan_.mutants - std::min(plan_.mutants, mutants_done_));
  console_.Progress(left.empty() ? line : line + ", " + left);
}

}  // namespace whelk
