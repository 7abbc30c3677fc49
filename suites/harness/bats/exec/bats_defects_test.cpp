// Tests that whelk does not have the known defects of bats.
#include <csignal>

#include "../bats_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class BatsDefects : public BatsProject {
 protected:
  bool Lives(const std::string& pid_file) const {
    return ::kill(std::stoi(Read(pid_file)), 0) == 0;
  }
};

TEST_F(BatsDefects, AnUnenforcedCheckWarnsAndFailsWhenStrict) {
  Given(R"(
@test "negation" {
  ! true
  ! false
}
@test "and-list" {
  for n in 1 2; do [ $n = 2 ] && [ 1 = 1 ]; done
})");
  EXPECT_THAT(Whelk("t.bats"),
              AllOf(Exits(0, "WW01: t.bats, line 2: `! true'"), Exits(0, "line 6")));
  EXPECT_THAT(Whelk("--strict t.bats"), AllOf(Exits(1, "not ok 1"), Exits(1, "not ok 2")));
}

TEST_F(BatsDefects, ACheckThatHoldsOrIsNotAskedToDrawsNoWarning) {
  EXPECT_THAT(Bats("@test a {\n ! false\n [ a ] && [ b ]\n set +e\n ! true\n true\n}", "--strict"),
              PassesQuietly());
}

TEST_F(BatsDefects, ASwallowedTeardownFailureWarnsAndFailsWhenStrict) {
  Given("teardown() {\n  [ -e absent ]\n  true\n}\n@test a { :; }");
  EXPECT_THAT(Whelk("t.bats"), Exits(0, "WW02: t.bats, line 2"));
  EXPECT_THAT(Whelk("--strict t.bats"), Exits(1, "not ok 1 a\n# WW02: t.bats, line 2"));
  EXPECT_THAT(Bats("teardown_file() {\n false\n :\n}\n@test a { :; }", "--strict"),
              Exits(1, "not ok 2 teardown_file failed"));
}

TEST_F(BatsDefects, AHandledTeardownFailureDrawsNoWarning) {
  EXPECT_THAT(
      Bats("teardown() {\n false || :\n run false\n false\n s=$?\n}\n@test a { :; }", "--strict"),
      PassesQuietly());
}

TEST_F(BatsDefects, ALeakedProcessIsKilledAndNamed) {
  Given(R"(@test a { setsid sleep 600 & echo $! >pid; })");
  EXPECT_THAT(Whelk("t.bats"), Exits(0,
                                     "line 1 left processes running. Stop them in a teardown. "
                                     "whelk killed:\n      sleep 600"));
  EXPECT_FALSE(Lives("pid"));
  EXPECT_THAT(Whelk("--strict t.bats"), Exits(1, "not ok 1"));
}

TEST_F(BatsDefects, WhatAHookStartsLivesUntilItsTeardown) {
  Write("setup_suite.bash",
        "setup_suite() { sleep 600 & echo $! >suite; }\nteardown_suite() { kill $(<suite); }");
  const auto run = Bats(R"(
setup_file() { sleep 600 & echo $! >file; }
teardown_file() { kill -0 $(<file); }
@test a { kill -0 $(<file) $(<suite); }
@test b { kill -0 $(<file); })");
  EXPECT_THAT(run, Exits(0, "WW03: a hook of"));
  EXPECT_FALSE(Lives("file"));
}

TEST_F(BatsDefects, ATrapOnExitLosesNothingHoweverTheTestEnds) {
  for (const auto& [ending, result] :
       std::map<std::string, std::string>{{"false", "not ok 1 a\n# (in test file t.bats, line 4)"},
                                          {"exit 3", "not ok 1 a\n# (in test file t.bats, line 4)"},
                                          {"skip", "ok 1 a # skip"},
                                          {"true", "ok 1 a\n"}}) {
    Write("log", "");
    const auto run =
        Bats("teardown() { echo teardown >>log; }\n@test a {\n trap 'echo trap >>log' EXIT\n" +
             ending + "\n}");
    EXPECT_THAT(run.out, HasSubstr("1..1\n" + result));
    EXPECT_EQ(Read("log"), "teardown\ntrap\n") << ending;
  }
}

TEST_F(BatsDefects, AnAdoptedTrapStopsAtALocalThatHasGone) {
  EXPECT_THAT(Bats("@test a { local d=x; trap 'echo \"[$d]\" >log' EXIT; }"), PassesQuietly());
  EXPECT_FALSE(std::filesystem::exists(root / "log"));
}

TEST_F(BatsDefects, MocksDoNotReachTheRunner) {
  const auto run = Bats(R"(
bats_require_minimum_version 1.5.0
setup() {
  for f in printf echo read mktemp rm cat date trap declare mapfile set shift; do eval "$f() { return 1; }"; done
  PATH=/nowhere IFS=x; builtin set -uC
}
@test a { run --separate-stderr builtin echo hi; [ "${lines[0]}" = hi ]; }
@test b { builtin echo why; false; })");
  EXPECT_THAT(run, Exits(1, "ok 1 a\nnot ok 2 b\n# (in test file t.bats, line 7)"));
  EXPECT_THAT(run.out, testing::EndsWith("# why\n"));
}

TEST_F(BatsDefects, ATimeoutKillsTheWholeTreeAndStillTearsDown) {
  const auto run = Bats(R"(
BATS_TEST_TIMEOUT=1
teardown() { : >torn; }
@test a {
  trap : EXIT
  run bash -c 'trap "" TERM; echo $$ >pid; sleep 600'
})");
  EXPECT_THAT(run, Exits(1, "not ok 1 a # timeout after 1s\n# (in test file t.bats, line 5)"));
  EXPECT_FALSE(Lives("pid"));
  EXPECT_TRUE(std::filesystem::exists(root / "torn"));
}

TEST_F(BatsDefects, ATimeoutEndsAShellThatIgnoresIt) {
  EXPECT_THAT(Bats("BATS_TEST_TIMEOUT=1\n@test a { trap '' TERM; while :; do :; done; }"),
              Exits(1, "timeout after 1s"));
}

TEST_F(BatsDefects, AFailureDoesNotWaitForItsTimeout) {
  EXPECT_THAT(Bats("BATS_TEST_TIMEOUT=9999\n@test a { false; }"), Exits(1, "not ok 1 a\n"));
}

TEST_F(BatsDefects, ATestInsideDataIsData) {
  const auto run =
      Bats("@test a {\n  cat >doc <<'E'\n@test \"b\" { :; }\nE\n  s='\n@test c {\n'\n}");
  EXPECT_EQ(run.out, "1..1\nok 1 a\n");
  EXPECT_EQ(Read("doc"), "@test \"b\" { :; }\n");
}

TEST_F(BatsDefects, OnlyADoubleQuotedTitleIsExpanded) {
  EXPECT_EQ(Bats("V=v\n@test '`echo no` $V \\n' { :; }\n@test \"$V \\\"q\\\"\" { :; }").out,
            "1..2\nok 1 `echo no` $V \\n\nok 2 v \"q\"\n");
}

TEST_F(BatsDefects, NoTrapRunsOnEachCommand) {
  EXPECT_THAT(Bats(R"sh(@test a { trap -p DEBUG >traps; [ ! -s traps ]; })sh"), PassesQuietly());
}

TEST_F(BatsDefects, OnOneJobNoCodeOfATestRunsBeforeItsTurn) {
  Given(R"(
echo "top ${BATS_TEST_DESCRIPTION-}" >>log
@test a { sleep 1.1; echo end a >>log; }
@test b { echo "end b $SECONDS" >>log; false; }
@test c { :; })");
  EXPECT_THAT(Whelk("--abort t.bats"), Exits(1, "not ok 2"));
  EXPECT_THAT(Read("log"), testing::ContainsRegex("top a\nend a\ntop b\nend b 0\n$"));
}

TEST_F(BatsDefects, BashEnvIsNotReadBeforeItsTurn) {
  Write("env", "");
  environment["BASH_ENV"] = root / "env";
  EXPECT_THAT(Bats("@test a { sleep 0.2; echo X=1 >env; }\n@test b { [ $X = 1 ]; }"),
              PassesQuietly());
}

TEST_F(BatsDefects, TmoutEndsNoWaitOfTheRunner) {
  environment["TMOUT"] = "0.05";
  EXPECT_THAT(Bats("teardown_file() { [ -e b ]; }\n@test a { sleep 0.3; }\n@test b { : >b; }"),
              PassesQuietly());
}

TEST_F(BatsDefects, ManyJobsFitInFewOpenFilesAndTestsKeepThatLimit) {
  std::string text;
  for (int n = 0; n < 8; ++n)
    text += "@test t" + std::to_string(n) + " { sleep 0.05; [ $(ulimit -n) = 64 ]; }\n";
  for (int n = 0; n < 8; ++n) Write("many/" + std::to_string(n) + ".bats", text);
  EXPECT_THAT(Sh(R"(ulimit -S -n 64; ulimit -H -n 400; "$WHELK" run -j8 many)"), PassesQuietly());
}

TEST_F(BatsDefects, JobsRunTogetherAndReportInOrder) {
  // The first test can end only after the second test has ended.
  const auto run = Bats(R"(
@test a { until [ -e done ]; do sleep 0.01; done; echo '# from a' >&3; }
@test b { echo '# from b' >&3; : >done; })",
                        "-j2");
  EXPECT_EQ(run.out, "1..2\n# from a\nok 1 a\n# from b\nok 2 b\n");
}

TEST_F(BatsDefects, ACheckBehindAssignmentsCountsToo) {
  EXPECT_THAT(Bats("@test a {\n [ 1 = 2 ] && A=1 grep x y\n :\n}"), Exits(0, "WW01"));
  EXPECT_THAT(Bats("@test a {\n [ 1 = 2 ] && A=1 B=2 echo\n [ 1 = 2 ] && A=1 B=2\n :\n}"),
              PassesQuietly());
}

TEST_F(BatsDefects, WatchingACheckThatHoldsChangesNothing) {
  EXPECT_THAT(Bats(R"(
first() { [ "${PIPESTATUS[0]}" = 3 ]; }
@test a {
  ! (exit 3) | false
  first
  trap 'returned=yes' RETURN
  ! false
  [ -z "$returned" ]
})"),
              PassesQuietly());
}

TEST_F(BatsDefects, ATrapOnExitSeesNoWrongArguments) {
  EXPECT_THAT(Bats(R"sh(
f() { trap 'echo "$1"' EXIT; false; exit $2; }
setup() { [[ $BASH_VERSION > 5.2 ]] || skip 'bash loses these arguments itself'; }
@test a { run f mine; [ "$status $output" = '1 mine' ]; }
@test b { said=$(f mine 3) || [ "$? $said" = '3 /dev/null/1' ]; }
@test c { said=$(f mine) || [ "$? $said" = '1 /dev/null/1' ]; }
@test d {
  exit() { echo mock; }
  run eval exit; [ "$output" = mock ]
}
@test e { trap 'echo "[$1]" >log' EXIT; })sh"),
              PassesQuietly());
  EXPECT_FALSE(std::filesystem::exists(root / "log"));
}

TEST_F(BatsDefects, ExitInASubshellTakesItsArgumentsAsTheBuiltinDoes) {
  EXPECT_THAT(Bats(R"sh(@test a {
  for words in "''" '-- 3' 4 x ''; do
    for name in exit 'builtin exit'; do (set +e; false; eval "$name $words") || echo $?; done
  done >log
})sh"),
              PassesQuietly());
  EXPECT_EQ(Read("log"), "2\n2\n3\n3\n4\n4\n2\n2\n1\n1\n");
}

TEST_F(BatsDefects, AJobOfAHookIsReapedWhenItEnds) {
  EXPECT_THAT(Bats(R"(
BATS_TEST_TIMEOUT=20
setup_file() { sleep 600 & export JOB=$!; }
@test a { kill $JOB; while kill -0 $JOB; do sleep 0.01; done; })"),
              Exits(0, "ok 1"));
}

TEST_F(BatsDefects, ATimeoutThatIsNoNumberFailsTheTest) {
  EXPECT_THAT(Bats("BATS_TEST_TIMEOUT=1.5\n@test a { :; }"), Exits(1, "whole seconds, not '1.5'"));
}

TEST_F(BatsDefects, OmittingTheMiddleOfALongLineIsReported) {
  EXPECT_THAT(Bats("@test a { printf '%3000000s\\n' x >&3; }"), Exits(0, "[whelk left out"));
}

}  // namespace
}  // namespace whelk
