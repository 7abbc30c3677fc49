#include <fmt/core.h>

#include <whelk/report/finding.hpp>
#include <whelk/report/mutation_terminal.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::string_view kMargin = "          ";

// A first line, whose `text` starts at the margin.
std::string Headline(const Console& console, Colour colour, std::string_view label,
                     std::string_view text) {
  return fmt::format("{}{}{}\n", console.Paint(colour, label), kMargin.substr(label.size()),
                     Printable(text));
}

}  // namespace

void MutationTerminal::OnStart(const MutationPlan& plan) {
  tests_ = plan.baseline_tests;
  mutants_ = plan.mutants;
  ShowProgress();
}

void MutationTerminal::OnBaseline(const TestCase& test, const TestResult& result) {
  ++tests_done_;
  if (result.outcome != Outcome::kPassed) {
    const bool skipped = result.outcome == Outcome::kSkipped;
    if (!skipped) ++tests_failed_;
    const std::string text = fmt::format("{} {} with no mutant applied", test.id,
                                         skipped ? "is skipped" : Mishap(result.outcome));
    console_.Print(Headline(console_, skipped ? Colour::kYellow : Colour::kRed, "baseline", text) +
                   Indent(Printable(LastLines(result.output, skipped ? 3 : 60)), kMargin));
  }
  ShowProgress();
}

void MutationTerminal::OnBaselineFailed() {
  console_.Print(fmt::format("\n{} of {} failed unmutated, so no mutant was tried\n", tests_failed_,
                             Count(tests_, "named test")));
}

void MutationTerminal::OnMutant(const MutantResult& result) {
  ++mutants_done_;
  ++verdicts_[result.verdict];
  if (result.verdict == Verdict::kKilled) {
    console_.Print(Headline(console_, Colour::kGreen, Name(result.verdict),
                            result.mutant.id + "  by " + Join(result.killed_by, ", ")));
  } else {
    console_.Print(Headline(console_, Colour::kRed, Name(result.verdict), result.mutant.id) +
                   Indent(DescribeFinding(result), kMargin));
  }
  ShowProgress();
}

void MutationTerminal::OnFinish() {
  std::vector<std::string> counts;
  counts.reserve(verdicts_.size());
  for (const auto& [verdict, count] : verdicts_) {
    counts.push_back(fmt::format("{} {}", count, Name(verdict)));
  }
  console_.Print(fmt::format("\n{}: {}\n", Count(mutants_done_, "mutant"), Join(counts, ", ")));
}

void MutationTerminal::ShowProgress() {
  console_.Progress(tests_done_ < tests_
                        ? fmt::format("{}/{} tests run unmutated", tests_done_, tests_)
                        : fmt::format("{}/{} mutants tried", mutants_done_, mutants_));
}

}  // namespace whelk
