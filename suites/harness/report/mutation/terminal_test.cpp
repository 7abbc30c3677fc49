#include <cstdlib>

#include <gmock/gmock.h>

#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/eta_estimator.hpp>

#include "sample_run.hpp"

namespace whelk {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;

// Returns what a terminal receives while `use` writes to its console.
template <typename Use>
std::string OnATerminal(const char* no_color, const Use& use) {
  ::setenv("TERM", "xterm", /*replace=*/1);
  ::setenv("NO_COLOR", no_color, /*replace=*/1);
  const Fd screen(::posix_openpt(O_RDWR | O_NOCTTY));
  ::unlockpt(screen.get());
  {
    const Fd terminal = OpenFile(::ptsname(screen.get()), O_WRONLY | O_NOCTTY);
    Console console(terminal.get(), terminal.get(), /*on_github=*/false);
    use(console);
  }
  std::string shown;
  ReadAll(screen.get(), shown);
  return shown;
}

void ProgressAndARedWord(Console& console) {
  console.Progress("1/2");
  console.Print(console.Paint(Colour::kRed, "bad"));
}

TEST(Console, ATerminalGetsProgressAndColour) {
  EXPECT_EQ(OnATerminal("", ProgressAndARedWord),
            "\r\x1b[K\x1b[?7l1/2\x1b[?7h\r\x1b[K\x1b[31mbad\x1b[0m");
}

TEST(Console, HonoursNoColor) {
  EXPECT_EQ(OnATerminal("1", ProgressAndARedWord), "\r\x1b[K\x1b[?7l1/2\x1b[?7h\r\x1b[Kbad");
}

TEST(Terminal, ShowsProgressAndPaintsDiffs) {
  const auto use = [](Console& console) {
    Broadcast<MutationTerminal>(SampleRun({2, 6}), console);
  };
  EXPECT_THAT(OnATerminal("", use),
              AllOf(HasSubstr("1/2 mutants tried, 1 not caught"), HasSubstr("\x1b[32m+ echo")));
}

TEST(Terminal, SaysLittleWhenAllAreCaught) {
  MutationRun run{.results = {GeneratedResults()[0], GeneratedResults()[3]}};
  run.plan.mutants = run.results.size();
  run.results[0].cached = true;
  EXPECT_EQ(Printed(run),
            "timeout   bin/a,b:force-condition:48\n\n"
            "2 mutants: 1 killed, 1 timeout\n1 verdict from the cache\n"
            "score: 100% of generated mutants caught\n");
}

TEST(Terminal, SaysWhenTheScoreIsBelowTheMinimum) {
  MutationRun run = SampleRun();
  run.plan.min_score = 33.5;
  EXPECT_THAT(Printed(run), EndsWith("which is below the minimum of 33.5%\n"));
}

TEST(Terminal, AnEmptyShardSaysSo) {
  EXPECT_EQ(Printed(SampleRun({20, 20})), "0 mutants in shard 20/20: nothing to try\n");
}

TEST(Terminal, AFailedBaselineEndsInAdvice) {
  FileConsole output;
  MutationTerminal terminal(output.console);
  terminal.OnStart({.baseline_tests = 3, .baseline_advice = "try --unconfined\n"});
  terminal.OnBaseline({.id = "a"}, {Outcome::kPassed});
  terminal.OnBaseline({.id = "b"}, {Outcome::kSkipped, "not today\n"});
  terminal.OnBaseline({.id = "c"}, {Outcome::kFailed});
  terminal.OnBaselineFailed();
  EXPECT_EQ(output.text(),
            "baseline  b is skipped with no mutant applied\n          not today\n"
            "baseline  c fails with no mutant applied\n\n"
            "1 of 3 tests failed unmutated, so no mutant was tried\ntry --unconfined\n");
}

TEST(Terminal, ACoveredMutantOrAnotherFileEndsAGap) {
  const std::vector<MutantResult> all = GeneratedResults();
  MutationRun run{.results = {all[4], all[0], all[6], all[6]}};
  run.results[3].mutant.file = "c";
  EXPECT_THAT(Printed(run), HasSubstr("not covered  bin/a,b:5  1 mutant\n"
                                      "not covered  bin/a,b:7  1 mutant\n"
                                      "not covered  c:7  1 mutant\n"));
}

TEST(Finding, AGeneratedMutantsDiffIsSmall) {
  const auto diff = [](const char* source, Edit edit) {
    const std::string text = DescribeFinding({{.operator_name = "any",
                                               .source = std::make_shared<std::string>(source),
                                               .edit = std::move(edit)}});
    return text.substr(text.find('\n') + 1);
  };
  EXPECT_EQ(diff("a\nb\nc\n", {2, 2, "! "}), "- b\n+ ! b\n");
  EXPECT_EQ(diff("a\nb\nc\n", {2, 4, ""}), "- b\n");
  EXPECT_EQ(diff("a\nb\nc\n", {0, 5, "a\nB\nc"}), "- b\n+ B\n");
  EXPECT_EQ(diff("1\n2\n3\n4\n5\n6\n7\n8", {0, 15, ":"}),
            "- 1\n- 2\n- 3\n- 4\n- 5\n- 6\n  and 2 more lines\n+ :\n");
}

TEST(Finding, OnlyAPerfectScoreReads100) {
  EXPECT_EQ(Percentage(99.99), "99.9%");
  EXPECT_EQ(Percentage(100), "100%");
}

TEST(EtaEstimator, MeasuresFromTheEndOfTheFirstTask) {
  const EtaEstimator::Clock::time_point start;
  EtaEstimator eta;
  eta.Add(start + 60s);
  EXPECT_EQ(eta.TimeLeft(10), "");
  eta.Add(start + 65s);
  EXPECT_EQ(eta.TimeLeft(10), "about 50s left");
  EXPECT_EQ(eta.TimeLeft(25), "about 2m 5s left");
  EXPECT_EQ(eta.TimeLeft(1500), "about 2h 5m left");
}

}  // namespace
}  // namespace whelk
