// Tests the flags and settings of `whelk run` that choose, repeat and shuffle tests.
#include <set>

#include <whelk/support/text.hpp>

#include "bats_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using DailyLoop = BatsProject;

constexpr const char* kThreeTests = R"(# A comment.
@test "first" {
  true
}

@test "second" {
  [ -e fixed ]
}
@test "third" { true; }
)";

// Counts its runs in a file, and fails on the second.
constexpr const char* kFailsOnce = R"sh(@test steady { true; }
@test unsteady { echo >>runs; [ "$(wc -l <runs)" != 2 ]; }
)sh";

TEST_F(DailyLoop, ListPrintsTheSelectedTestsAndRunsNone) {
  Given("setup_file() { touch ran; }\n" + std::string(kThreeTests));
  EXPECT_EQ(Whelk("--list --negative-filter third .").out, "t.bats:3  first\nt.bats:7  second\n");
  EXPECT_FALSE(std::filesystem::exists(root / "ran"));
}

TEST_F(DailyLoop, ALineSelectsTheTestThatContainsIt) {
  Given(kThreeTests);
  for (const std::string line : {"2", "3", "4"}) {
    EXPECT_EQ(Whelk("t.bats:" + line).out, "1..1\nok 1 first\n");
  }
  EXPECT_EQ(Whelk("t.bats:9 ./t.bats:2").out, "1..2\nok 1 first\nok 2 third\n");
  EXPECT_EQ(Whelk("-c t.bats:9 t.bats").out, "3\n");
  Write("odd.bats:2", "@test odd { :; }\n");
  EXPECT_EQ(Whelk("odd.bats:2").out, "1..1\nok 1 odd\n");
}

TEST_F(DailyLoop, BadValuesAreNamed) {
  Given(kThreeTests);
  EXPECT_THAT(Whelk("t.bats:5"), AllOf(Exits(1, "there is no test at line 5 of"),
                                       Exits(1, "The nearest test starts at line 6")));
  for (const auto& [args, cause] : std::map<std::string, std::string>{
           {"t.bats:0", "no test at line 0"},
           {"t.bats:99", "no test at line 99"},
           {"absent.bats:2", "absent.bats:2\" does not exist"},
           {"--repeat 0 t.bats", "--repeat needs a whole number"},
           {"--shuffle=x t.bats", "must be a whole number, not `x`"},
           {"--changed= t.bats", "--changed needs a value after the `=`"},
           {"--filter-status odd t.bats", "Unknown value 'odd'"}}) {
    EXPECT_THAT(Whelk(args), Exits(1, cause)) << args;
  }
}

TEST_F(DailyLoop, AFailurePrintsACommandThatRunsItAgain) {
  Write("all tests/setup_suite.bash", "setup_suite() { export READY=1; }\n");
  Write("all tests/sub/it's.bats", "@test a { :; }\n@test b { echo \"ready $READY\"; false; }\n");
  const Execution run = Whelk("-r --strict -j2 'all tests'");
  const std::string command(Trim(Lines(run.err).back()));
  EXPECT_THAT(command, testing::StartsWith("whelk run --strict --setup-suite-file"));
  EXPECT_THAT(Sh(R"(whelk() { "$WHELK" "$@"; }; )" + command),
              AllOf(Exits(1, "1..1\nnot ok 1 b\n"), Exits(1, "ready 1")));
  EXPECT_EQ(Sh(R"(ln -s "$WHELK" bats; ./bats -r 'all tests')").err, "");
}

TEST_F(DailyLoop, TheLastFailuresRunAgainWithoutSetUp) {
  Bats(kThreeTests);
  EXPECT_THAT(Whelk("--filter-status failed t.bats"), Exits(1, "1..1\nnot ok 1 second\n"));
  Write("fixed", "");
  EXPECT_THAT(Whelk("--filter-status failed t.bats"), Exits(0, "1..1\nok 1 second\n"));
  EXPECT_THAT(Whelk("--filter-status failed t.bats"), Exits(0, "no tests of status 'failed'"));
  EXPECT_FALSE(std::filesystem::exists(root / ".bats"));
}

TEST_F(DailyLoop, ALineIsFoundEvenIfTheRunLogLeavesItsTestOut) {
  std::filesystem::create_directories(root / ".bats/run-logs");
  Bats(kThreeTests);
  EXPECT_THAT(Whelk("--filter-status failed t.bats:2 t.bats:6"),
              Exits(1, "1..1\nnot ok 1 second\n"));
}

TEST_F(DailyLoop, TheTestsOfAFailedHookCountAsFailed) {
  const std::string tests = "setup_file() { [ ! -e broken ]; }\n@test a { :; }\n";
  Bats(tests);
  Write("broken", "");
  EXPECT_THAT(Bats(tests), Exits(1, "  whelk run t.bats\n"));
  EXPECT_THAT(Whelk("--filter-status failed t.bats"), Exits(1, "setup_file failed"));
}

TEST_F(DailyLoop, RepeatReportsMixedResultsAsFlaky) {
  const Execution run = Bats(kFailsOnce, "--repeat 3 --report-formatter junit");
  EXPECT_THAT(run,
              AllOf(Exits(1, "1..6\n"), Exits(1, "not ok 4 unsteady"), Exits(1, "ok 6 unsteady"),
                    Exits(1, "t.bats:2  unsteady: flaky, failed 1 of 3 runs\n")));
  EXPECT_THAT(run.err, Not(HasSubstr("  steady")));
  EXPECT_THAT(
      Read("report.xml"),
      AllOf(HasSubstr(R"(tests="2" failures="1")"),
            HasSubstr(R"(<flakyFailure type="flaky" message="flaky, failed 1 of 3 runs")")));
  EXPECT_THAT(Whelk("--filter-status failed --list t.bats").out, "t.bats:2  unsteady\n");
}

TEST_F(DailyLoop, EachRepetitionHasFreshDirectoriesAndAbortEndsThem) {
  Write("setup_suite.bash", R"(setup_suite() { mkdir "$BATS_SUITE_TMPDIR/a"; })");
  EXPECT_THAT(
      Bats(R"(@test a { mkdir "$BATS_FILE_TMPDIR/a" "$BATS_TEST_TMPDIR/a"; })", "--repeat 3"),
      PassesQuietly());
  Bats(kFailsOnce, "--repeat 9 --abort");
  EXPECT_EQ(Read("runs"), "\n\n");
}

TEST_F(DailyLoop, ATestThatPassesOnlyOnARetryIsFlakyAndStillPasses) {
  Write("runs", "\n");
  const Execution run =
      Bats(std::string("BATS_TEST_RETRIES=2\n") + kFailsOnce, "--report-formatter junit");
  EXPECT_THAT(run, Exits(0, "unsteady: flaky, failed 1 of 2 runs"));
  EXPECT_THAT(Read("report.xml"), AllOf(HasSubstr(R"(failures="0")"), HasSubstr("<flakyFailure")));
}

TEST_F(DailyLoop, ShuffleRepeatsTheOrderOfItsSeed) {
  Given("@test a { :; }\n@test b { :; }\n@test c { :; }\n@test d { :; }\n");
  Write("u.bats", "@test e { :; }\n");
  const Execution random = Whelk("--shuffle .");
  const std::size_t flag = random.err.find("--shuffle=");
  EXPECT_EQ(Whelk(random.err.substr(flag, random.err.find(' ', flag) - flag) + " .").out,
            random.out);
  std::set<std::string> first_tests;
  for (int seed = 1; seed <= 8; ++seed) {
    const auto lines = Lines(Whelk("--shuffle=" + std::to_string(seed) + " .").out);
    ASSERT_EQ(lines.size(), 6U);
    first_tests.insert(lines[1]);
  }
  EXPECT_GE(first_tests.size(), 3U);
  EXPECT_TRUE(first_tests.contains("ok 1 e"));
}

TEST_F(DailyLoop, ShuffledRepetitionsExposeATestThatDependsOnAnother) {
  const std::string tests = R"(@test a { : >"$BATS_FILE_TMPDIR/x"; }
@test b { [ -e "$BATS_FILE_TMPDIR/x" ]; })";
  EXPECT_THAT(Bats(tests, "--shuffle=1 --repeat 6"),
              AllOf(Exits(1, "b: flaky"), Exits(1, "this repetition was that of --shuffle=")));
}

TEST_F(DailyLoop, TheTerminalSummaryNamesTheSlowestTests) {
  const Execution run = Bats("@test quick { :; }\n@test slow { sleep 0.2; }\n", "--pretty");
  EXPECT_THAT(run.out,
              ContainsRegex("Slowest tests:\n.*[0-9]s  t.bats:2  slow\n.*2 tests, 0 fail"));
  EXPECT_THAT(Whelk("--pretty --test-command 'sleep 0.2' --test-command :").out,
              ContainsRegex("[0-9]s  sleep 0.2\n"));
}

TEST_F(DailyLoop, OnGithubAFailureIsAnnotatedAtItsLineAndTextStaysText) {
  environment["GITHUB_ACTIONS"] = "true";
  const Execution run = Bats("@test 'a, b' {\n  echo ::error::planted\n  false\n}\n");
  EXPECT_THAT(run.err, HasSubstr("::error file=t.bats,line=3,title=a%2C b::(in test file"));
  EXPECT_THAT(run.err + run.out, Not(HasSubstr("\n::error::planted")));
  EXPECT_THAT(run.out, Not(HasSubstr("::error file")));
  EXPECT_THAT(Whelk("--shell dash t.bats").err, HasSubstr("::error file=t.bats,line=3,"));
}

TEST_F(DailyLoop, WhelkTomlSuppliesDefaultsExceptToBats) {
  Write("whelk.toml",
        "[run]\ntests = ['test']\nrecursive = true\nstrict = true\njobs = 2\n"
        "[mutate]\nnot_a_key = 1\n");
  Write("test/sub/a.bats", "@test a {\n  ! true\n  :\n}\n");
  EXPECT_THAT(Whelk(""), Exits(1, "not ok 1 a"));
  EXPECT_THAT(Sh(R"(cd test/sub; "$WHELK" run)"), Exits(1, "not ok 1 a"));
  EXPECT_THAT(Sh(R"(ln -s "$WHELK" bats; ./bats test/sub)"), Exits(0, "ok 1 a"));
}

TEST_F(DailyLoop, WhelkTomlChoosesTheShellForRunAndMutate) {
  Write("whelk.toml", "[run]\nshells = ['dash']\nnounset = true\nprelude = 'all.sh'\n");
  Write("all.sh", "expected=a\n");
  Write("lib.sh", "echo a\n");
  Given(R"sh(@test t {
  [ -z "${BASH_VERSION-}" ]
  echo "$-" | grep u
  [ "$(. ./lib.sh)" = "$expected" ]
})sh");
  EXPECT_THAT(Whelk("t.bats"), Exits(0, "ok 1 t"));
  EXPECT_THAT(Whelk("--shell bash t.bats"), Exits(1, "not ok 1 t"));
  EXPECT_THAT(Sh(R"("$WHELK" mutate --unconfined --generate lib.sh t.bats)"), Exits(0, "1 killed"));
}

TEST_F(DailyLoop, EachShellHasItsOwnResultOfATest) {
  Given("# whelk shells=bash,dash\n@test t { [ -n \"${BASH_VERSION-}\" ]; }\n");
  EXPECT_EQ(Whelk("--list t.bats").out, "t.bats:2  t [bash]\nt.bats:2  t [dash]\n");
  const Execution run = Whelk("t.bats");
  EXPECT_THAT(run, Exits(1, "not ok 2 t [dash]"));
  EXPECT_THAT(run.out + run.err, Not(HasSubstr("flaky")));
  EXPECT_THAT(Whelk("--filter-status failed t.bats"), Exits(1, "1..1\nnot ok 1 t [dash]"));
}

TEST_F(DailyLoop, ABadRunTableGetsItsLineAndCause) {
  Given("@test a { :; }");
  for (const auto& [setting, cause] : std::map<std::string, std::string>{
           {"strict = 'yes'", "whelk.toml:2: `strict` must be true or false"},
           {"job = 2", "did you mean `jobs`"},
           {"jobs = 0", "must be a whole number"},
           {"prelude = 'absent'", "must name a file"},
           {"tests = ['absent']", "nothing matches `absent`"}}) {
    Write("whelk.toml", "[run]\n" + setting + '\n');
    EXPECT_THAT(Whelk(""), Exits(1, cause));
  }
  Write("whelk.toml", "\xef\xbb\xbfrun.jobs = 0\n");
  EXPECT_THAT(Whelk("t.bats"), Exits(1, "must be a whole number"));
  Write("whelk.toml", std::string("\xff\xfe[\0r\0u\0n\0]\0", 12));
  EXPECT_THAT(Whelk("t.bats"), Exits(1, "the file is UTF-16"));
  Write("whelk.toml", "[mutate\n");
  EXPECT_THAT(Whelk("t.bats"), PassesQuietly());
}

}  // namespace
}  // namespace whelk
