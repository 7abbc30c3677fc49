// Tests --live, --keep-processes and --on-failure, under every shell.
#include <regex>

#include <whelk/support/text.hpp>

#include "../bats_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class EndToEnd : public BatsProject, public testing::WithParamInterface<const char*> {
 protected:
  static std::string Shell() { return std::string(" --shell ") + GetParam() + ' '; }
  Execution Run(std::string_view text, const std::string& flags) const {
    return Bats(text, Shell() + flags);
  }
  // Runs the script after `text` is saved. It has a function `run_tests`, and one to wait for
  // files.
  Execution Script(std::string_view text, const std::string& script) const {
    Given(text);
    return Sh(R"(run_tests() { "$WHELK" run)" + Shell() + R"("$@" t.bats; }
                 await() { until [ -e "$1" ]; do sleep 0.05; done; }
              )" +
              script);
  }
};

// Leaves the label of each live line, and removes the time and the shell's name.
std::string Untimed(const std::string& text) {
  static const std::regex kVariable(R"( +\d\d:\d\d\.\d| \[(dash|busybox)\])");
  return std::regex_replace(text, kVariable, "");
}

TEST_P(EndToEnd, TheFixtureStartsUsesCapturesAndStopsADaemon) {
  std::filesystem::copy(WHELK_END_TO_END_FIXTURE, root);
  const Execution run = Whelk(Shell() + "--strict");
  EXPECT_EQ(run.status.code, 1);
  EXPECT_THAT(run.out, HasSubstr("ok 1 the store starts\nok 2 the store keeps a value\nnot ok 3"));
  EXPECT_THAT(Untimed(run.err),
              AllOf(HasSubstr("[test 2] $ run cat \"$STORE/colour\"\n[test 2]   blue\n"),
                    HasSubstr("[test 3] == on failure: sh collect.sh\n"
                              "[test 3] > collecting for 2-use.bats: the store doubles a number\n"
                              "[test 3] > the store is running\n"
                              "[test 3] > number=21\n"
                              "[test 3] $ rm -f \"$STORE/journal\"\n"
                              "[test 3] == failed: the store doubles a number\n"),
                    HasSubstr("[suite]   the store has stopped\n")));
  EXPECT_TRUE(std::filesystem::is_empty(temp));
}

TEST_P(EndToEnd, LiveShowsCommandsAndOutputInOrder) {
  const Execution run = Run(R"(
@test one {
  echo first
  printf second
  echo "third, which truncates the file" >/dev/stderr
})",
                            "--live");
  EXPECT_EQ(run.out, "1..1\nok 1 one\n");
  EXPECT_THAT(Untimed(run.err),
              AllOf(testing::StartsWith("[test 1] == t.bats: one\n"
                                        "[test 1] $ echo first\n[test 1]   first\n"
                                        "[test 1] $ printf second\n[test 1]   second\n"),
                    testing::EndsWith("[test 1]   third, which truncates the file\n"
                                      "[test 1] == passed: one\n")));
}

TEST_P(EndToEnd, LiveShowsALaterTestWhileItsCommandRuns) {
  const Execution run = Script(R"(
@test one { until [ -e seen ]; do sleep 0.05; done; }
@test two { sh -c 'echo "wait"ing; until [ -e seen ]; do sleep 0.05; done'; })",
                               R"(run_tests --live -j 2 2>log &
    until grep -qs 'test 2.*waiting' log; do sleep 0.05; done; touch seen; wait $!)");
  EXPECT_THAT(run, Exits(0, "ok 1 one\nok 2 two\n"));
}

TEST_P(EndToEnd, LiveChangesNoResult) {
  Given(R"(
traced() { set -x; echo a; }
fails() { return 3; }
@test status { false || [ $? = 1 ]; if fails; then false; else [ $? = 3 ]; fi; }
@test xtrace { run traced; echo "$output"; false; }
@test function { fails; }
@test unenforced { ! true
  true; }
@test input { echo a >in; while read -r x; do [ "$x" = a ]; done <in; }
@test mocks {
  printf() { return 1; }; read() { return 1; }; run echo a; [ "$output" = b ]; }
@test clock { sleep 600; })");
  // In an old bash, a DEBUG trap hides the failed command from the ERR trap.
  const bool old_bash =
      std::string_view(GetParam()) == "bash" &&
      Sh("bash -c '((BASH_VERSINFO * 100 + BASH_VERSINFO[1] < 501))'").status.code == 0;
  const auto results = [&](const std::string& args) {
    const std::string tap = Whelk(args).out;
    return old_bash ? std::regex_replace(tap, std::regex("#.*\n"), "") : tap;
  };
  for (const std::string flags : {"", "--trace", "--nounset -j 2"}) {
    const std::string args = Shell() + "--strict --virtual-time t.bats " + flags;
    const std::string plain = results(args);
    EXPECT_THAT(plain, HasSubstr("\nok 7 clock"));
    EXPECT_EQ(results(args + " --live"), plain);
  }
}

TEST_P(EndToEnd, KeptDaemonsMayWriteAfterWhelkHasClosedItsPipe) {
  const Execution run = Script(R"(
daemon() {
  until [ -e go ]; do sleep 0.05; done
  head -c 200000 /dev/zero >&3; echo out; echo err >&2
  echo kept >"$BATS_TEST_TMPDIR/state"; mv "$BATS_TEST_TMPDIR/state" .
}
@test one { daemon & })",
                               "run_tests --keep-processes --strict 2>&1 | cat\n"
                               "touch go; await state");
  EXPECT_THAT(run, Exits(0, "ok 1 one\nwhelk: these processes keep running"));
}

TEST_P(EndToEnd, ATimeoutEndsTheCommandButNotAKeptDaemon) {
  const Execution run = Script(R"(
BATS_TEST_TIMEOUT=1
teardown() { touch torn-down; }
@test one { sleep 100 & echo $! >pid; run sh -c 'trap "" TERM; exec sleep 101'; })",
                               "run_tests --keep-processes; ls; kill $(cat pid)");
  EXPECT_THAT(run,
              AllOf(Exits(0, "due to timeout"), Exits(0, "torn-down"), Exits(0, " sleep 100\n")));
  EXPECT_THAT(run.err, Not(HasSubstr("sleep 101")));
}

TEST_P(EndToEnd, AnInterruptRunsTheTeardownAndKeepsTheDaemons) {
  const Execution run = Run(R"(
teardown() { touch "$BATS_TEST_DESCRIPTION.end"; }
@test one { sleep 100 & }
@test two { sleep 101 & sh -c 'kill -INT $BATS_ROOT_PID; exec sleep 102'; })",
                            "--keep-processes --on-failure 'touch collected'");
  EXPECT_THAT(run.err, AllOf(HasSubstr(" sleep 100\n"), HasSubstr(" sleep 101\n"),
                             Not(HasSubstr("sleep 102"))));
  EXPECT_TRUE(std::filesystem::exists(root / "two.end"));
  EXPECT_FALSE(std::filesystem::exists(root / "collected"));
}

TEST_P(EndToEnd, TheFailureCommandRunsBeforeEachTeardown) {
  const Execution run = Run(R"(
BATS_TEST_RETRIES=1
teardown() { echo teardown >>log; }
teardown_file() { false; }
@test passes { true; }
@test skips { skip; }
@test 'a $(b)' { false; })",
                            R"(--on-failure 'echo "$WHELK_TEST_TITLE" >>log; exit 7')");
  EXPECT_THAT(run, Exits(1, "the --on-failure command failed with status 7"));
  EXPECT_EQ(Read("log"), "teardown\nteardown\na $(b)\nteardown\na $(b)\nteardown\nteardown_file\n");
}

TEST_P(EndToEnd, TheFailureCommandFollowsAFailedSetupFile) {
  Run("setup_file() { false; }\nteardown_file() { echo teardown >>log; }\n@test one { :; }",
      R"(--on-failure 'echo "$WHELK_TEST_TITLE" >>log')");
  EXPECT_EQ(Read("log"), "setup_file\nteardown\n");
}

TEST_P(EndToEnd, TheFailureCommandSeesTheProcessesOfATimedOutTest) {
  const Execution run = Run(R"(
BATS_TEST_TIMEOUT=1
teardown() { echo teardown >>log; }
@test one { sleep 100 & echo $! >pid; sleep 100; })",
                            "--on-failure 'kill -0 $(cat pid) && echo alive >>log'");
  EXPECT_THAT(run, Exits(1, "due to timeout"));
  EXPECT_EQ(Read("log"), "alive\nteardown\n");
}

TEST_P(EndToEnd, TheFailureCommandHasNoMocks) {
  Write("mocks/cat", "#!/bin/sh\necho mock\n");
  std::filesystem::permissions(root / "mocks/cat", std::filesystem::perms::owner_all);
  Write("state", "real\n");
  const Execution run = Run(R"(
setup_file() { PATH=$PWD/mocks:$PATH; export STATE=state; }
@test one { bats_load_library whelk; whelk_expect cat; cd /; })",
                            "--on-failure 'cat $STATE'");
  EXPECT_THAT(run, Exits(1, "> real\n"));
}

INSTANTIATE_TEST_SUITE_P(Shells, EndToEnd, testing::Values("bash", "dash", "busybox"),
                         [](const auto& shell) { return std::string(shell.param); });

using EndToEndFlags = BatsProject;

TEST_F(EndToEndFlags, LiveKeepsTheSpecialVariablesAndExportedFunctionsOfBash) {
  EXPECT_THAT(Bats(R"(
mock() { false; return $?; }
@test one {
  echo a b; [ "$_" = b ]
  false | true; [ "${PIPESTATUS[0]}" = 1 ]
  [[ abc =~ (b) ]]; [ "${BASH_REMATCH[1]}" = b ]
  export -f mock; run bash -c mock; [ "$status:$output" = 1: ]
})",
                   "--live"),
              Exits(0, "== passed: one"));
}

TEST_F(EndToEndFlags, TheCommandLineOverridesTheSettings) {
  Write("whelk.toml", "[run]\non_failure = 'echo from settings'\n");
  EXPECT_THAT(Bats("@test one { false; }", "--on-failure 'echo from flag'").err,
              AllOf(HasSubstr("> from flag"), Not(HasSubstr("from settings"))));
  EXPECT_THAT(Whelk("--on-failure '' t.bats"), Exits(1, "--on-failure needs a command"));
}

TEST_F(EndToEndFlags, TheSecondRunOfCoverageHasNoEffects) {
  const Execution run =
      Bats("@test one { sleep 100 & false; }",
           "--coverage out --live --keep-processes --on-failure 'echo ran >>\"$HOME/log\"'");
  EXPECT_EQ(Read("../log"), "ran\n");
  EXPECT_EQ(run.err.find("== failed"), run.err.rfind("== failed"));
  EXPECT_THAT(run, Exits(1, "coverage: "));
}

}  // namespace
}  // namespace whelk
