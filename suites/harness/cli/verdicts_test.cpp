#include "greeter_project.hpp"

namespace whelk {
namespace {

using testing::HasSubstr;
using testing::Not;
using Verdicts = GreeterProject;

TEST_F(Verdicts, EachMutantGetsItsOwn) {
  struct Row {
    std::string find, replace, killed_by, status, text;
  };
  const std::string motto = "'Odd.ObeysTheMotto'";
  const std::vector<Row> rows{
      {"hello", "hi", "'Greet.SaysHello', 'Names.AreKeptWhole'", "Killed",
       "killed    m  by Greet.SaysHello, Some/Names.AreKeptWhole/0\n"},
      {"hello", "hi", "'Some/Names.AreKeptWhole/1'", "Killed", "by Some/Names.AreKeptWhole/1\n"},
      {"goodbye", "bye", "'Typed.SaysGoodbye'", "Killed", "by Typed/0.SaysGoodbye\n"},
      {"hello", "hi", "'Greet.SaysHello', 'Greet.RefusesNobody'", "Survived",
       "Greet.RefusesNobody still passes"},
      {"goodbye", "bye", "'Greet.SaysHello'", "Survived",
       "other tests that fail:\n            Typed/0.SaysGoodbye\n\n"},
      {"kind", "brief", motto, "Survived", "no other test fails"},
      {"kind", "skipped", motto, "Survived", "is skipped, which does not count as a kill"},
      {"kind", "gone", motto, "Survived", "crashes, which does not count as a kill"},
      {"kind", "quiet", motto, "Survived", "crashes, which does not count as a kill"},
      {"kind", "killed", motto, "Survived", "ended with status 137"},
      {"kind", "sorry later", motto, "Survived", "crashes, which does not count as a kill"},
      {"hello", "hi", "'Odd.IsSkipped'", "Survived", "Odd.IsSkipped is skipped with no mutant"},
      {"hello", "hi", "'Odd.DISABLED_IsDisabled'", "Survived",
       "is skipped, which does not count as a kill"},
      {"echo 'be mild", "", motto, "RuntimeError", "the nearest is line 14: echo 'be kind'"},
      {"return 2", ":", motto, "RuntimeError", "occurs 2 times in greet.sh, on lines 4, 9"},
      {"hello", "hi", "'Greet.SayHello'", "RuntimeError", "did you mean `Greet.SaysHello`?"},
      {"motto() {", "motto() { if", motto, "CompileError", "does not parse"},
      {"hello", "hello", motto, "CompileError", "nothing changes"},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(row.replace + " by " + row.killed_by);
    Declare(row.find, row.replace, row.killed_by);
    EXPECT_THAT(Mutate("--json ../r.json"), Exits(row.status == "Killed" ? 0 : 1, row.text));
    EXPECT_THAT(ReadFile(root / "../r.json"), HasSubstr(R"("status": ")" + row.status));
  }
}

TEST_F(Verdicts, AHangIsATimeoutAndAFinding) {
  WriteFile(root / "whelk.toml", "[mutate]\nmin_timeout = 0.2\n");
  Declare("echo", "sleep 600; echo", "'Odd.ObeysTheMotto'");
  EXPECT_THAT(Mutate("--mutants greet.mutants.toml"), Exits(1, "1 mutant: 1 timeout\n"));
}

TEST_F(Verdicts, NoneIsGivenWhenANamedTestFailsUnmutated) {
  Declare("hello", "hi", "'Greet.SaysHello', 'Odd.Fails'");
  const Execution run = Mutate("--junit ../r.xml --json ../r.json");
  EXPECT_THAT(run, Exits(3, "Odd.Fails fails with no mutant applied"));
  EXPECT_THAT(run.out, AllOf(HasSubstr("on purpose \\xff"), Not(HasSubstr("killed"))));
  EXPECT_THAT(ReadFile(root / "../r.xml"), HasSubstr(R"(errors="1")"));
  EXPECT_THAT(Sh("$WHELK merge ../r.json"), Exits(2, "stopped with 1 mutant to try"));
}

TEST_F(Verdicts, FilesThatATestChangesKillNothingAndStayOutOfTheProject) {
  Declare("kind", "brief", "'Odd.SpoilsTheProject'");
  const std::string listing = "find . -printf '%p %s %T@ %C@\n'";
  const std::string before = Sh(listing).out;
  EXPECT_THAT(Mutate(), Exits(1, "Odd.SpoilsTheProject still passes"));
  EXPECT_EQ(Sh(listing).out, before);
  EXPECT_TRUE(std::filesystem::is_empty(temp));
}

TEST_F(Verdicts, DependOnNeitherJobsNorGoogleTestVariables) {
  environment.insert({{"GTEST_FILTER", "None"}, {"GTEST_TOTAL_SHARDS", "9"}});
  environment.insert({{"GTEST_SHARD_INDEX", "8"}, {"GTEST_BREAK_ON_FAILURE", "1"}});
  for (const char* jobs : {"-j1", "-j 8 --no-cache"}) {
    const Execution run = Mutate(jobs);
    EXPECT_EQ(run.out,
              "killed    nobody-greeted  by Greet.RefusesNobody\n"
              "killed    name-split  by Some/Names.AreKeptWhole/1\n"
              "\n2 mutants: 2 killed\n");
    EXPECT_EQ(run.err, "");
  }
}

TEST_F(Verdicts, GeneratedMutantsGetTheirsFromAGoogleTestProgramToo) {
  Write("sound", "#!/bin/sh\nexec \"$GREETER\" '--gtest_filter=-Odd.*' \"$@\"\n");
  const Execution run =
      Sh(R"(chmod +x sound && "$WHELK" mutate --unconfined --generate greet.sh sound)");
  EXPECT_THAT(run, Exits(1, "not covered  greet.sh:14"));
  EXPECT_THAT(
      run.out,
      AllOf(HasSubstr("greet.sh:9: [ -n \"$1\" ] || return 2\n  survived  drop `|| return 2`"),
            Not(HasSubstr("greet.sh:4: [ -n \"$1\" ] || return 2\n  survived  drop"))));
}

TEST_F(Verdicts, ATestThatTwoProgramsHaveIsToldApart) {
  EXPECT_THAT(Sh(R"(cp "$GREETER" twin && "$WHELK" mutate twin ./twin "$GREETER")"),
              Exits(0, "by twin::Greet.RefusesNobody\n"));
}

}  // namespace
}  // namespace whelk
