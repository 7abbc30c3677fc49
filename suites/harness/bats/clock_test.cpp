// --virtual-time: every program is on one clock, which gives the results of real time.
#include <fmt/format.h>

#include <whelk/support/text.hpp>
#include <whelk/testing/testing.hpp>

#include "bats_project.hpp"
#include "clock_scenarios.hpp"

namespace whelk {
namespace {

// No scenario could wait for this many real seconds within the time limit of its test.
constexpr int kLongUnit = 150;

std::string JoinedLines(const std::string& text) { return Join(Lines(text), " "); }

class ClockScenarios : public BatsProject, public testing::WithParamInterface<Shell> {
 protected:
  using Scenarios = std::vector<ClockScenario>;

  // Runs the scenarios all at once, and returns those whose output is wrong.
  Scenarios Mismatches(const Scenarios& scenarios, int unit, const std::string& flags) {
    RemoveTree(root / "runs");
    std::string tests;
    for (const ClockScenario& each : scenarios) {
      Write(fmt::format("runs/{}/code", each.name),
            fmt::format("one={}{}{}\n", unit, kScenarioPrelude, each.code));
      tests += fmt::format("@test {0} {{ cd runs/{0}; (. ./code) >out 2>&1 || :; }}\n", each.name);
    }
    const std::string shell(Name(GetParam()));
    EXPECT_THAT(Bats(tests, fmt::format("--shell {} -j 50 {}", shell, flags)), Exits(0, "ok 1"));
    Scenarios wrong;
    report.clear();
    for (const ClockScenario& each : scenarios) {
      const std::string output = JoinedLines(Read(fmt::format("runs/{}/out", each.name)));
      if (output == each.output) continue;
      wrong.push_back(each);
      report += fmt::format("{} printed '{}', not '{}'\n", each.name, output, each.output);
    }
    return wrong;
  }

  const Scenarios all{kClockScenarios.begin(), kClockScenarios.end()};
  std::string report;
};
INSTANTIATE_TEST_SUITE_P(Shells, ClockScenarios, testing::ValuesIn(kAllShells),
                         testing::PrintToStringParamName());

TEST_P(ClockScenarios, HoldInRealTime) {
  // A stalled machine can disturb a real run, but not in the same way each time.
  Scenarios wrong = all;
  for (int tries = 0; tries < 3 && !wrong.empty(); ++tries) wrong = Mismatches(wrong, 1, "");
  EXPECT_TRUE(wrong.empty()) << report;
}

TEST_P(ClockScenarios, HoldInVirtualTime) {
  EXPECT_TRUE(Mismatches(all, kLongUnit, "--virtual-time").empty()) << report;
}

TEST_P(ClockScenarios, HoldInASandbox) {
  for (const ClockScenario& each : all) {
    Sandbox box(GetParam());
    for (const char* tool : {"bash", "busybox", "mkfifo", "perl"}) box.Allow(tool);
    const RunResult run =
        box.Eval(fmt::format("one={}{}{}", kLongUnit, kScenarioPrelude, each.code));
    EXPECT_EQ(JoinedLines(run.out + run.err), each.output) << each.name;
  }
}

class OneClock : public BatsProject {
 protected:
  Execution InVirtualTest(const std::string& body) const {
    return Bats("@test a {\n" + body + "\n}", "--virtual-time");
  }

  void PutFirstOnPath(const std::string& tool, const std::string& script) {
    Write("tools/" + tool, "#!/bin/sh\n" + script);
    std::filesystem::permissions(root / "tools" / tool, std::filesystem::perms::owner_all);
    environment["PATH"].insert(0, (root / "tools:").string());
  }
};

TEST_F(OneClock, GoesOnAfterASleep) {
  EXPECT_THAT(InVirtualTest("sleep 1h; [ $(date +%s%N) != $(date +%s%N) ]"), PassesQuietly());
}

TEST_F(OneClock, MovesTheTestsOwnSeconds) {
  EXPECT_THAT(Bats("setup_file() { sleep 1d; }\n"
                   "@test a { ((SECONDS < 600)); sleep 600; ((SECONDS >= 600)); }",
                   "--virtual-time"),
              PassesQuietly());
}

TEST_F(OneClock, IsNamedAsAPossibleCauseOnlyIfItSkippedTime) {
  constexpr const char* kHint = "Virtual time is a possible cause";
  EXPECT_THAT(InVirtualTest(R"sh(: >f; sleep 1h; [ "$(find f -mmin +30)" ])sh"), Exits(1, kHint));
  EXPECT_THAT(Bats("setup_file() { sleep 1h; }\n@test a { false; }", "--virtual-time"),
              Exits(1, kHint));
  EXPECT_THAT(InVirtualTest("false").out, testing::Not(testing::HasSubstr(kHint)));
}

TEST_F(OneClock, IsNotPreloadedIntoATestInRealTime) {
  const std::string test = R"(@test a { [ -z "${LD_PRELOAD+set}${WHELK_CLOCK+set}" ]; })";
  EXPECT_THAT(Bats(test), PassesQuietly());
  EXPECT_THAT(Bats("setup_file() { sleep 600 & }\n" + test, "--virtual-time"), Exits(0, "WW04"));
}

TEST_F(OneClock, WorksWithBusyboxsDate) {
  PutFirstOnPath("date", R"(exec busybox date "$@")");
  EXPECT_THAT(InVirtualTest("a=$(date +%Y); sleep 800d; (($(date -u +%Y) >= a + 2))\n"
                            "[ $(date -D %d.%m.%Y -d 02.03.2020 +%F) = 2020-03-02 ]"),
              PassesQuietly());
}

TEST_F(OneClock, RefusesADateThatIgnoresThePreload) {
  PutFirstOnPath("date", R"(WHELK_CLOCK=off exec /bin/date "$@")");
  EXPECT_THAT(InVirtualTest("date +%F"), Exits(1, "tools/date ignores LD_PRELOAD"));
}

TEST_F(OneClock, IsSharedWithANestedRunUnlessThatHasItsOwn) {
  Write("shared.bats", "@test in { /bin/sleep 0.1; (($(/bin/date +%s) >= LATER)); }");
  Write("own.bats", "@test in { /bin/sleep 9h; ((SECONDS >= 9 * 3600)); date -R; }");
  EXPECT_THAT(InVirtualTest("sleep 1h; LATER=$(date +%s) bats shared.bats\n"
                            "bats --virtual-time own.bats; ((SECONDS < 9 * 3600))"),
              PassesQuietly());
}

TEST_F(OneClock, WorksWhereEveryPathHasASpace) {
  environment["FROM"] = ProgramDirectory().parent_path();
  environment["TMPDIR"] = root / std::string(120, 'x');
  Given(R"sh(@test a {
    /bin/sleep 1h; env -i /bin/sleep 1h; LD_LIBRARY_PATH=/none /bin/sleep 1h; ((SECONDS >= 10800))
    [ -z "$(env -i env 2>&1)" ]
  })sh");
  EXPECT_THAT(Sh(R"(mkdir bin "$TMPDIR" && cp "$WHELK" bin && cp -a "$FROM/libexec" . &&
                    bin/whelk run --virtual-time t.bats)"),
              PassesQuietly());
}

TEST_F(OneClock, ReachesMutants) {
  Write("wait.sh", "/bin/sleep 3600\nif [ $SECONDS -lt 3600 ]; then exit 1; fi\n");
  Given("@test a { bash wait.sh; }");
  EXPECT_THAT(
      Sh(R"("$WHELK" mutate --virtual-time --generate wait.sh --operators negate-condition t.bats)"),
      Exits(0, "1 killed"));
}

TEST_F(OneClock, ReachesSweeps) {
  Write("wait.sh", R"(timeout 3600 uname >/dev/null; /bin/sleep 1d; printf '%(%F)T\n')");
  environment["TZ"] = "UTC";
  EXPECT_THAT(Sh(R"("$WHELK" sweep --check 'grep -x 2026-01-02 "$WHELK_LOG"' -- bash wait.sh)"),
              Exits(0, "faults tried"));
}

}  // namespace
}  // namespace whelk
