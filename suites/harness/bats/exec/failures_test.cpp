// Tests that every kind of failure is reported with its file, line and command.
#include "../bats_project.hpp"

namespace whelk {
namespace {

class Failures : public BatsProject {};

TEST_F(Failures, EachKindHasItsLine) {
  for (const std::string code : {"false", "[[ a = b ]]", "((0))", "return 1", "! true", "exit 0",
                                 "x=$(false)", "true | false", "[ a = b ] && true",
                                 "echo \"$unset\"", ": \"${unset?}\"", "source absent"}) {
    EXPECT_THAT(Bats("@test a {\n  set -u\n\n  " + code + "\n  # end\n}"),
                Exits(1, "# (in test file t.bats, line 4)\n#   `" + code + "' failed\n"));
  }
}

TEST_F(Failures, AFirstRedirectionThatFailsHasItsLine) {
  EXPECT_THAT(Bats("@test a {\n  while read -r x; do :; done <absent\n}"),
              testing::AnyOf(Exits(1, "line 1)\n#   `@test a {' failed\n"),
                             Exits(1, "line 2)\n#   `while read")));  // In bash 4.4.
}

TEST_F(Failures, TheCallStackReachesIntoHelpers) {
  Write("helper.bash",
        "inner() {\n  [ -z \"$1\" ] || return 1\n  return 3\n}\nouter() {\n  inner\n}");
  EXPECT_THAT(Bats("load helper\n@test a {\n  outer\n}"), Exits(1, R"(
# (from function `inner' in file helper.bash, line 3,
#  from function `outer' in file helper.bash, line 6,
#  in test file t.bats, line 3)
#   `outer' failed with status 3
)"));
}

TEST_F(Failures, AnErrorThatUnwindsTheStackIsPlacedByBashsMessage) {
  EXPECT_THAT(Bats("@test a {\n  :\n  : $((1 / 0))\n  :\n}"),
              Exits(1, "(in test file t.bats, line 3)"));
  EXPECT_THAT(Bats("teardown() {\n  set -u\n  : $x\n}\n@test a { :; }"),
              Exits(1, "`teardown' in test file t.bats, line 3)"));
}

TEST_F(Failures, LinesAreRightFarDownAFile) {
  std::string text;
  for (int n = 0; n < 600; ++n) text += "@test t" + std::to_string(n) + " { :; }\n";
  EXPECT_THAT(Bats(text + "f() { false; }\n" + std::string(600, '\n') + "@test z { f; }", "-f z"),
              Exits(1, "line 601,\n#  in test file t.bats, line 1202)"));
}

TEST_F(Failures, AKilledShellIsAFailure) {
  EXPECT_THAT(Bats("@test a { kill -9 $$; }\n@test b { :; }"),
              Exits(1,
                    "its shell was killed by signal 9\n# The shell ended before any teardown could "
                    "run.\nok 2 b"));
  EXPECT_THAT(Bats("@test a { exec true; }"), Exits(1, "not ok 1 a"));
}

TEST_F(Failures, AFileThatCannotBeReadGivesItsLineInValidTap) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"@test a {\n  if\n}", "t.bats: line 3: syntax error"},
           {"\n\nload absent\n@test a { :; }",
            "(in test file t.bats, line 2)\n#   `load absent' failed"},
           {"# bats test_tags=a b\n@test a { :; }", "t.bats:1: Error: Invalid test_tags"},
           {"\xff\xfe@", "t.bats:1: Error: the file is UTF-16"}}) {
    const auto run = Bats(text);
    EXPECT_THAT(run, Exits(1, message));
    EXPECT_THAT(run.out, testing::StartsWith("1..1\nnot ok 1 bats-gather-tests\n# "));
  }
}

TEST_F(Failures, TwoTestsOfOneTitleAreRefused) {
  EXPECT_THAT(Bats("@test a { :; }\n@test 'a' { :; }"), Exits(1, "Duplicate test name(s)"));
}

TEST_F(Failures, AByteOrderMarkAndCarriageReturnsChangeNothing) {
  EXPECT_EQ(Bats("\xef\xbb\xbf@test a {\r\n  false\r\n}\r\n").out,
            Bats("@test a {\n  false\n}\n").out);
}

TEST_F(Failures, AHookThatFailsIsReportedAndTornDown) {
  EXPECT_THAT(Bats("setup_file() { false; }\nteardown_file() { echo down; }\n@test a { :; }\n@test "
                   "b { :; }"),
              Exits(1, "# down\n# bats warning: Executed 1 instead of expected 2 tests"));
  Write("setup_suite.bash", "setup_suite() { :; }\nteardown_suite() { return 4; }");
  EXPECT_THAT(Bats("@test a { :; }"), Exits(1, "ok 1 a\nnot ok 2 teardown_suite\n"));
}

TEST_F(Failures, ATeardownThatFailsAfterASkipHasItsOwnLine) {
  EXPECT_THAT(Bats("teardown() {\n  false\n}\n@test a { skip; }"),
              Exits(1, "`teardown' in test file t.bats, line 2)"));
}

TEST_F(Failures, ATeardownIsToldTheStatusOfAnExit) {
  Bats("teardown() { echo $BATS_ERROR_STATUS >>log; }\n@test a { exit 3; }\n@test b { exit; }");
  EXPECT_EQ(Read("log"), "3\n1\n");
}

TEST_F(Failures, TestsGoOnWhenOneRemovesTheirDirectory) {
  EXPECT_THAT(Bats("setup_file() { mkdir d; cd d; }\n@test a { rmdir ../d; }\n@test b { :; }\n"
                   "@test c { :; }\n@test d { :; }"),
              Exits(0, "ok 4 d"));
}

TEST_F(Failures, WatchingForThemChangesNothingThatCodeSees) {
  EXPECT_THAT(Bats(R"sh(
@test "bare exit" { f() { trap 'true; exit' EXIT; exit 3; }; run f; [ $status = 3 ]; }
@test "bare exit's status" { f() { (exit 4); exit; }; run f; [ $status = 4 ]; }
@test "shipped functions" { run bash -c "$(declare -f); exit 3"; [ "$status$output" = 3 ]; }
@test "last argument" { true && test -d /; [ "$_" = / ]; })sh"),
              PassesQuietly());
}

TEST_F(Failures, AnInterruptRunsEveryTeardown) {
  Write("setup_suite.bash", "setup_suite() { :; }\nteardown_suite() { echo suite >>log; }");
  const auto run = Bats(R"(
teardown() { echo test >>log; }
teardown_file() { echo file >>log; }
@test a { kill -INT $BATS_ROOT_PID; sleep 600; }
@test b { echo b >>log; })");
  EXPECT_THAT(run, Exits(130, "not ok 1 a\n"));
  EXPECT_EQ(Read("log"), "test\nfile\nsuite\n");
  EXPECT_TRUE(std::filesystem::is_empty(temp));
}

TEST_F(Failures, LostOutputIsNoPass) {
  Given("@test a { :; }");
  EXPECT_THAT(Whelk("t.bats >/dev/full"), Exits(1, "cannot write to standard output"));
}

}  // namespace
}  // namespace whelk
