// What must hold under bash, dash and busybox alike.
#include <fmt/format.h>

#include "../bats_project.hpp"

namespace whelk {
namespace {

using testing::HasSubstr;
using testing::Not;

class EachShell : public BatsProject, public testing::WithParamInterface<const char*> {
 protected:
  static std::string Flag() { return fmt::format("--shell {} ", GetParam()); }

  Execution Run(std::string_view text, const std::string& flags = "") const {
    return Bats(text, Flag() + flags);
  }
};

TEST_P(EachShell, PassesTheFixtureOfFeatures) {
  environment["FIXTURE"] = std::filesystem::absolute("fixtures/bats/posix");
  const Execution run = Whelk(Flag() + R"(--nounset --strict --virtual-time -j 2 "$FIXTURE")");
  EXPECT_THAT(run, Exits(0, "a test is retried: flaky"));
  EXPECT_THAT(run.out, HasSubstr("ok 11 a declared test gets its arguments\n"));
}

TEST_P(EachShell, NamesTheFileLineAndCommandOfAFailureAndItsValues) {
  Write("helper.bash", "same() {\n  true\n  [ \"$1\" = \"$2\" ]\n}\n");
  EXPECT_EQ(Run(R"(
load helper
check() {
  same a a
  same a 'b c'
}
@test "direct" {
  x=7
  [ "$x" -eq 4 ]
  true
}
@test "nested" {
  check
}
@test "status" {
  for word in a b; do
    [ "$word" = b ] || continue
    sh -c 'exit 3'
  done
})")
                .out,
            R"(1..3
not ok 1 direct
# (in test file t.bats, line 8)
#   `[ "$x" -eq 4 ]' failed
#   x=7
not ok 2 nested
# (from function `same' in file helper.bash, line 3,
#  from function `check' in file t.bats, line 4,
#  in test file t.bats, line 12)
#   `check' failed
#   $1=a
#   $2='b c'
not ok 3 status
# (in test file t.bats, line 17)
#   `sh -c 'exit 3'' failed with status 3
)");
}

TEST_P(EachShell, ShowsValuesWithoutEvaluatingAnythingAgain) {
  const Execution run = Run(R"sh(
@test a {
  code='$(echo again >>log)' hidden=1
  run printf 'a\nb'
  [ "$(echo once >>log)$code$output${missing-}" = '$hidden' ]
})sh");
  EXPECT_THAT(run.out, testing::EndsWith("' failed\n#   code='$(echo again >>log)'\n"
                                         "#   output=$'a\\nb'\n#   missing is not set\n"));
  EXPECT_EQ(Read("log"), "once\n");
}

TEST_P(EachShell, DoesNotBlameAMockThatALibraryCalled) {
  Write("lib.sh", "collect() { tool || true; return 1; }\n");
  const Execution run =
      Run(". ./lib.sh\ntool() { [ \"$x\" = 2 ]; }\n@test a {\n  x=1\n  collect\n}");
  EXPECT_THAT(run, Exits(1, "in test file t.bats, line 5)\n#   `collect' failed\n"));
  EXPECT_THAT(run.out, Not(testing::AnyOf(HasSubstr("tool"), HasSubstr("x=1"))));
}

TEST_P(EachShell, RunsTheTeardownAndThenTheTestsOwnTrap) {
  EXPECT_THAT(Run(R"(
bats::on_failure() { echo hook >>log; }
teardown() { echo teardown >>log; }
@test a {
  trap 'echo "trap $?" >>log' EXIT
  sh -c 'exit 3'
})"),
              Exits(1, "line 5)"));
  EXPECT_EQ(Read("log"), "hook\nteardown\ntrap 3\n");
}

TEST_P(EachShell, ReportsAnExitASkipAndAFailedTeardown) {
  const Execution run = Run(R"(
teardown() {
  [ "$BATS_TEST_NUMBER" != 3 ]
}
@test a {
  exit 0
}
@test b { skip 'not today'; false; }
@test c { true; })");
  EXPECT_THAT(run, Exits(1,
                         "not ok 1 a\n# (in test file t.bats, line 5)\n#   `exit 0' failed\n"
                         "ok 2 b # skip not today\nnot ok 3 c\n"
                         "# (from function `teardown' in test file t.bats, line 2)\n"));
}

TEST_P(EachShell, StopsATestAtItsTimeLimitAndRunsItsTeardown) {
  EXPECT_THAT(Run("BATS_TEST_TIMEOUT=30\nteardown() { echo ran >log; }\n@test a {\n  sleep 600\n}",
                  "--virtual-time"),
              Exits(1, "line 4)\n#   `sleep 600' failed due to timeout"));
  EXPECT_EQ(Read("log"), "ran\n");
}

TEST_P(EachShell, RunsNothingAfterASleepThatPassesTheTimeLimit) {
  std::string tests = "BATS_TEST_TIMEOUT=30\n";
  for (int test = 0; test < 30; ++test)
    tests += "@test t" + std::to_string(test) + " { sleep 600; : >late; }\n";
  EXPECT_THAT(Run(tests, "--virtual-time -j 4"), Exits(1, "not ok 30 t29 # timeout"));
  EXPECT_FALSE(std::filesystem::exists(root / "late"));
}

TEST_P(EachShell, ReportsAHangingStubAndLetsATestStopItsJobs) {
  const Execution run = Run(R"(
bats_load_library whelk
teardown() { echo ran >>log; }
@test a {
  whelk_stub tool --hang
  tool now
})");
  EXPECT_THAT(run, Exits(1, "line 5)\n#   `tool now' failed because a stub hangs"));
  EXPECT_EQ(Read("log"), "ran\n");
  if (std::string_view(GetParam()) == "bash") return;  // Bash itself may lose such a signal.
  EXPECT_THAT(Run("BATS_TEST_TIMEOUT=60\n@test a { sleep 600 & kill $!; ! wait $!; }"),
              PassesQuietly());
}

TEST_P(EachShell, NamesTheLineOfThePartOfAListThatFailed) {
  const Execution run =
      Run("@test a {\n  true &&\n    false\n}\n@test b {\n  true &&\n  [ a = b ] &&\n  true\n}");
  EXPECT_THAT(run, Exits(1, "line 3)\n#   `false' failed"));
  EXPECT_THAT(run, Exits(1, "line 7)\n#   `[ a = b ] &&' failed"));
}

TEST_P(EachShell, FailsUnderStrictOnUnenforcedChecksAndLeaks) {
  const Execution run = Run(R"(
teardown() {
  false
  true
}
@test a {
  ! true
  sleep 600 3>&- &
})",
                            "--strict");
  EXPECT_THAT(run, Exits(1, "WW01: t.bats, line 6: `! true' is false"));
  EXPECT_THAT(run, Exits(1, "WW02: t.bats, line 2: `false' failed"));
  EXPECT_THAT(run, Exits(1, "WW03"));
}

TEST_P(EachShell, FailsOnAMistypedVariableOnlyWithNounset) {
  const char* text = "@test a {\n  true\n  echo \"$mistyped\"\n}";
  EXPECT_THAT(Run(text), PassesQuietly());
  EXPECT_THAT(Run(text, "--nounset"), Exits(1, "line 3)\n#   `echo \"$mistyped\"' failed"));
}

TEST_P(EachShell, SourcesThePreludeBeforeEachFile) {
  Write("prelude.sh", "name=prelude\nteardown_file() {\n  clean_up\n}\n");
  EXPECT_THAT(Run("seen=$name\nclean_up() { echo \"$seen\" >>log; }\n@test a { [ -n \"$name\" ]; }",
                  "--prelude prelude.sh"),
              PassesQuietly());
  EXPECT_EQ(Read("log"), "prelude\n");
  EXPECT_THAT(Run("@test a { true; }", "--prelude prelude.sh"),
              Exits(1, "prelude.sh, line 3)\n#   `clean_up' failed with status 127"));
}

TEST_P(EachShell, FailsATestWhoseExpectationAFunctionHides) {
  EXPECT_THAT(
      Run("bats_load_library whelk\n@test 'a' { whelk_expect tool --times 0; tool() { :; }; }"),
      Exits(1, "the shell function tool"));
}

TEST_P(EachShell, TracesCommands) {
  EXPECT_THAT(Run("@test a {\n  echo text\n  false\n}", "-x"),
              Exits(1, "# $ echo text\n# text\n# $ false\n"));
}

TEST_P(EachShell, MeasuresCoverageAndTestsMutants) {
  Write("lib.sh",
        "check() {\n  [ -n \"$1\" ] || return 1\n  echo fine\n}\nunused() {\n  echo never\n}\n");
  Write("prelude.sh", ". \"$BATS_TEST_DIRNAME/lib.sh\"\n");
  const std::string flags = Flag() + "--nounset --prelude prelude.sh ";
  Given("@test empty { run check ''; [ \"$status\" -eq 1 ]; }\n@test word { check a; }");
  EXPECT_THAT(Whelk(flags + "--coverage out t.bats"), Exits(0, "ok 2 word"));
  EXPECT_THAT(Read("out/lcov.info"), testing::ContainsRegex("DA:3,[1-9].*DA:6,0"));
  const Execution run = Sh(R"("$WHELK" mutate --unconfined --generate lib.sh )" + flags + "t.bats");
  EXPECT_THAT(run.out, testing::ContainsRegex("[1-9] killed")) << run.err;
}

INSTANTIATE_TEST_SUITE_P(Shells, EachShell, testing::Values("bash", "dash", "busybox"),
                         [](const auto& shell) { return std::string(shell.param); });

}  // namespace
}  // namespace whelk
