// Tests `whelk run --changed` and `whelk run --watch`.
#include <whelk/support/text.hpp>

#include "../bats_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;

class ChangedTests : public BatsProject {
 protected:
  ChangedTests() {
    for (const char* name : {"a", "b", "hook", "other"})
      Write(std::string("lib/") + name + ".sh", ":\n");
    Write("data/one", "");
    Write("test/t.bats", R"(@test a { . lib/a.sh; }
@test b { sh lib/b.sh; }
@test lists { ls data; }
)");
    Write("test/u.bats", R"(setup_file() { . lib/hook.sh; }
@test hooked { [ ! -e lib/lock.flag ]; }
)");
  }

  void Commit() const {
    Sh("git init -q; git add -A; git -c user.name=a -c user.email=a commit -qm a");
  }

  // Returns the titles of the tests that run, separated by blanks.
  std::string Selected(const std::string& flag = "--changed") const {
    std::vector<std::string> titles;
    for (const std::string& line : Lines(Whelk(flag + " --list test").out)) {
      titles.push_back(line.substr(line.rfind(' ') + 1));
    }
    return Join(titles, " ");
  }
};

TEST_F(ChangedTests, IncludeThoseThatRanOnlyWithOtherSettings) {
  Commit();
  ASSERT_THAT(Whelk("test"), PassesQuietly());
  EXPECT_EQ(Selected(), "");
  for (const std::string flag : {"--nounset", "--prelude lib/other.sh", "--shell dash"}) {
    EXPECT_EQ(Selected("--changed " + flag), "a b lists hooked") << flag;
  }
}

TEST_F(ChangedTests, AreThoseThatReadAChangedFileInTheLastRun) {
  Commit();
  EXPECT_EQ(Selected(), "a b lists hooked");
  ASSERT_THAT(Whelk("test"), PassesQuietly());
  for (const auto& [change, selected] :
       std::map<std::string, std::string>{{":", ""},
                                          {"echo >>lib/a.sh", "a"},
                                          {"echo >>lib/b.sh; git add .", "b"},
                                          {"git mv lib/a.sh lib/c.sh", "a"},
                                          {"echo >>lib/hook.sh", "hooked"},
                                          {"echo >>lib/other.sh; echo >notes.txt", ""},
                                          {"echo >>test/t.bats", "a b lists"},
                                          {"mkdir data/sub; touch data/sub/new", "lists"},
                                          {"touch lib/lock.flag", "hooked"},
                                          {"touch whelk.toml", "a b lists hooked"}}) {
    Sh(change);
    EXPECT_EQ(Selected(), selected) << change;
    Sh("git reset -q --hard; git clean -qfd");
  }
}

TEST_F(ChangedTests, AreAllTestsIfTheHooksOfTheSuiteAreNew) {
  Commit();
  ASSERT_THAT(Whelk("test"), PassesQuietly());
  Write("test/setup_suite.bash", "setup_suite() { :; }\n");
  EXPECT_EQ(Selected(), "a b lists hooked");
}

TEST_F(ChangedTests, AreAllTestsIfTheHooksOfTheSuiteChangeUnderDash) {
  Write("lib/start.sh", "setup_suite() { :; }\n");
  Commit();
  const std::string flags = "--shell dash --setup-suite-file lib/start.sh ";
  ASSERT_THAT(Whelk(flags + "test"), PassesQuietly());
  Sh("echo >>lib/start.sh");
  EXPECT_EQ(Selected(flags + "--changed"), "a b lists hooked");
}

TEST_F(ChangedTests, SaysHowManyWereLeftOutAndTakesARevision) {
  Commit();
  Sh("echo >>lib/a.sh");
  Commit();
  Whelk("test");
  EXPECT_THAT(Whelk("--changed test"),
              AllOf(Exits(0, "1..0\n"), Exits(0, "left out 4 of 4 tests")));
  EXPECT_THAT(Sh(R"(cd lib; "$WHELK" run --changed=HEAD~1 --list ../test)"),
              AllOf(Exits(0, "../test/t.bats:1  a\n"), Exits(0, "left out 3 of 4 tests")));
}

TEST_F(ChangedTests, IncludeAFailedTestAndOneWhoseRecordIsOutOfDate) {
  Write("lib/b.sh", "false\n");
  Commit();
  Whelk("test");
  EXPECT_EQ(Selected(), "b");
  Write("lib/a.sh", ". lib/other.sh\n");
  Commit();
  Write("lib/other.sh", "false\n");
  EXPECT_EQ(Selected(), "a b");
}

TEST_F(ChangedTests, IncludeATestThatUsesGit) {
  Write("test/v.bats", "@test git { git ls-files; }\n");
  Commit();
  Whelk("test");
  Write("notes.txt", "");
  EXPECT_EQ(Selected(), "git");
}

TEST_F(ChangedTests, AreNotMissedAfterAParallelRun) {
  Commit();
  Whelk("-j4 test");
  Sh("echo >>lib/b.sh");
  EXPECT_THAT(Split(Selected(), ' '), testing::Contains("b"));
}

TEST_F(ChangedTests, AreAlsoTheOnesThatCoverageRuns) {
  Commit();
  Whelk("test");
  Sh("echo >>lib/a.sh");
  EXPECT_THAT(Whelk("--changed --coverage ../coverage test"),
              AllOf(Exits(0, "1 of 4 lines ran"), testing::Not(Exits(0, "different result"))));
}

TEST_F(ChangedTests, NeedARepositoryAndAKnownRevision) {
  EXPECT_THAT(Whelk("--changed test"), Exits(1, "--changed needs a Git repository"));
  Commit();
  for (const std::string revision : {"absent", "--output=x"}) {
    EXPECT_THAT(Whelk("--changed=" + revision + " test"),
                Exits(1, '`' + revision + "` is not a commit"));
  }
}

TEST_F(ChangedTests, WatchRunsThemOnEachSaveAndSurvivesAnError) {
  Write("test/v.bats", "@test writes { cat log || :; echo >>log; }\n");
  const Execution run = Sh(R"sh(
    : >../out; "$WHELK" run --watch test >../out 2>&1 &
    wait_for() { until [ "$(grep -c 'watching' ../out)" -ge "$1" ]; do sleep 0.02; done; }
    wait_for 2; echo false >lib/a.sh
    wait_for 3; mv test gone
    wait_for 4; mv gone test; echo true >lib/a.sh
    until [ "$(grep -c '^ok 1 a' ../out)" -ge 2 ]; do sleep 0.02; done
    kill $!; wait $!; status=$?; cat ../out; exit $status)sh");
  EXPECT_THAT(run, AllOf(Exits(143, "not ok 1 a\n"), Exits(143, "does not exist")));
  // Before the test files were moved, only the first run included the unaffected test.
  const std::string before_move = run.out.substr(0, run.out.find("does not exist"));
  EXPECT_EQ(before_move.find(" b\n"), before_move.rfind(" b\n"));
}

}  // namespace
}  // namespace whelk
