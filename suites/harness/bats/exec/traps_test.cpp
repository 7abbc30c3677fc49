// Tests that whelk's traps do not run in forked children, and remain when a test sets its own
// traps.
#include <fmt/format.h>

#include <whelk/support/text.hpp>

#include "../bats_project.hpp"

namespace whelk {
namespace {

using testing::HasSubstr;

class Traps : public BatsProject {
 protected:
  Execution WithTeardown(const std::string& body) const {
    Write("log", "");
    return Bats("teardown() { echo teardown >>log; }\n@test a {\n" + body + "\n}");
  }
};

TEST_F(Traps, AJobThatIsKilledAtOnceRunsNoHook) {
  const std::string kill = "for n in {1..20}; do sleep 0.1 & kill $!; wait $! || true; done";
  const auto hooks = [&](const char* suffix) {
    return fmt::format("setup{0}() {{ {1}; }}\nteardown{0}() {{ echo teardown{0} >>log; }}\n",
                       suffix, kill);
  };
  Write("setup_suite.bash", hooks("_suite"));
  for (const char* limit : {"", "BATS_TEST_TIMEOUT=600\n"}) {
    Write("log", "");
    const auto run = Bats(limit + hooks("_file") + hooks("") + "@test a {\n" + kill +
                          "; [ ! -s log ]; }\n@test b { false; }");
    EXPECT_THAT(run, Exits(1, "1..2\nok 1 a\nnot ok 2 b\n"));
    EXPECT_EQ(Read("log"), "teardown\nteardown\nteardown_file\nteardown_suite\n");
  }
}

// Reproduces what a job that is killed at once does, but without the race.
TEST_F(Traps, ThatAChildRunsEndOnlyTheChild) {
  environment["BATS_TEST_TIMEOUT"] = "600";
  EXPECT_THAT(WithTeardown(R"sh(
  for name in EXIT INT TERM; do
    eval "set -- $(trap -p $name)"
    (eval "$3") || echo "$name $?" >>log
  done
  [ -z "${BATS_TIMED_OUT-}" ])sh"),
              PassesQuietly());
  EXPECT_THAT(Read("log"), testing::MatchesRegex("(INT 130\n)?TERM 143\nteardown\n"));
}

TEST_F(Traps, MessagesOfJobsDoNotMix) {
  const auto run = WithTeardown(R"sh(
  text=$(seq 2000)
  for job in 1 2 3 4; do { for n in {1..10}; do run absent "$text"; done; } & done
  wait)sh");
  EXPECT_THAT(run, Exits(0, "ok 1 a"));
  EXPECT_EQ(std::ranges::count(Lines(run.err), "BW01: `run`'s command `absent 1"), 40);
}

TEST_F(Traps, TheTeardownRunsHoweverATestWithItsOwnDies) {
  Write("library.sh", "main() { trap 'echo trap >>log' EXIT; }");
  for (const char* setting : {"trap 'echo trap >>log' EXIT", ". ./library.sh; main"}) {
    for (const char* ending :
         {"set -u; : $unbound", ": ${unbound?}", "trap : ERR; false", "trap - ERR; false",
          "builtin exit 0", "kill $$", "readonly r=1; r=2", ". ./absent"}) {
      EXPECT_THAT(WithTeardown(fmt::format("{}\n{}", setting, ending)), Exits(1, "not ok 1 a"));
      EXPECT_EQ(Read("log"), "teardown\ntrap\n") << setting << "; " << ending;
    }
  }
}

TEST_F(Traps, TheSameHoldsForTheOtherHooks) {
  const char* hooks =
      "setup_{0}() {{ trap 'echo trap >>log' EXIT; : ${{unbound?}}; }}\n"
      "teardown_{0}() {{ echo {0} >>log; }}\n";
  EXPECT_THAT(Bats(fmt::format(fmt::runtime(hooks), "file") + "@test a { :; }"),
              Exits(1, "setup_file failed"));
  Write("setup_suite.bash", fmt::format(fmt::runtime(hooks), "suite"));
  EXPECT_THAT(Bats("@test a { :; }"), Exits(1, "setup_suite"));
  EXPECT_EQ(Read("log"), "file\ntrap\nsuite\ntrap\n");
}

TEST_F(Traps, OneThatWasRemovedDoesNotRun) {
  EXPECT_THAT(WithTeardown("trap 'echo trap >>log' EXIT; trap - EXIT; : ${unbound?}"),
              Exits(1, "not ok 1 a"));
  EXPECT_EQ(Read("log"), "teardown\n");
}

TEST_F(Traps, ATestsOwnRunsAfterATeardownThatExits) {
  EXPECT_THAT(Bats("teardown() { exit 1; }\n@test a { trap 'echo trap >>log' EXIT; }"),
              Exits(1, "not ok 1 a"));
  EXPECT_EQ(Read("log"), "trap\n");
}

TEST_F(Traps, AFailingExitTrapFailsNoTestAfterErrexitInItsTeardown) {
  EXPECT_THAT(
      Bats("teardown() { set -e; }\n@test a { trap 'false; echo trap >>log; false' EXIT; }"),
      Exits(0, "ok 1 a"));
  EXPECT_EQ(Read("log"), "trap\n");
}

TEST_F(Traps, NeitherErrexitNorAnErrTrapEndsATeardown) {
  for (const char* code : {"set -e", "set -e; trap - ERR", "trap 'exit 1' ERR"}) {
    EXPECT_THAT(Bats(fmt::format("teardown() {{ {}; false; true; }}\n@test a {{ set +E; }}", code)),
                Exits(0, "ok 1 a"))
        << code;
  }
}

TEST_F(Traps, OnFailureFollowsAFailedTeardownFile) {
  EXPECT_THAT(Bats("bats::on_failure() { echo \"hook $1\"; }\nteardown_file() { return 3; }\n@test "
                   "a { :; }"),
              Exits(1, "# hook 3\n"));
}

TEST_F(Traps, ALostTeardownIsReported) {
  for (const char* body : {"exec true", "builtin trap : EXIT; : ${unbound?}"}) {
    EXPECT_THAT(WithTeardown(body), Exits(1, "ended before any teardown could run"));
    EXPECT_EQ(Read("log"), "");
  }
}

TEST_F(Traps, TheFunctionActsAsTheBuiltinDoes) {
  for (const char* code : {
           R"(trap 'echo "it'\''s"' EXIT; trap : USR1; trap -p EXIT USR1; trap | grep -a EXIT)",
           R"sh(trap : EXIT; echo "[$(trap -p EXIT)]"; trap - EXIT; echo "[$(trap -p EXIT)]")sh",
           "trap '' EXIT; trap -p EXIT; trap EXIT; trap -p EXIT; trap -l | head -1",
           "trap : EXIT; f() { trap -p EXIT; }; run f; echo $output",
           "f() { trap 'echo r' RETURN; trap : USR1; echo a; }; f; trap - RETURN; echo b",
           "trap : EXIT RETURN; trap -p EXIT RETURN; trap - EXIT RETURN; trap -p EXIT",
           "trap 'echo d' DEBUG; trap : USR1; trap - DEBUG",
           "set +e; trap 'echo e' ERR; false; set +E; trap - ERR; false; echo end",
           "trap : BAD 2>/dev/null || echo $?; trap -p BAD 2>/dev/null || echo $?",
           "f() { set -x; trap : EXIT; }; run f; echo \"$output\" | head -1 | tr -d +",
           "f() { trap 'echo r' RETURN; echo a; }; sh=$(declare -f); bash -c \"$sh; f; trap\"",
           "IFS=x; set -u; f() { trap 'echo \"r $1\"' RETURN; }; f 1; trap - RETURN; trap >&2",
           "set -af; trap : EXIT; echo $-; env | grep -c TRAP || true",
           "f() { trap 'echo e' ERR; trap - ERR; false; trap -p; }; bash -c \"$(declare -f); f\"",
       }) {
    ASSERT_THAT(Bats(fmt::format("@test a {{\n{{ {0}\n}} >function; }}\n"
                                 "@test b {{\nunset -f trap; {{ {0}\n}} >builtin; }}",
                                 code)),
                Exits(0, "ok 2 b"))
        << code;
    EXPECT_EQ(Read("function"), Read("builtin")) << code;
  }
}

TEST_F(Traps, ABadSignalFailsAtItsLine) {
  EXPECT_THAT(WithTeardown("trap : BAD").out, HasSubstr("line 3)\n#   `trap : BAD' failed"));
}

}  // namespace
}  // namespace whelk
