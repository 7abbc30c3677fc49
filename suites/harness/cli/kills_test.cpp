// Which failures count as kills, and what whelk says when tests do not see the copy's code.
#include <fmt/format.h>

#include <whelk/process/confine/confinement.hpp>
#include <whelk/support/text.hpp>

#include "rotate_project.hpp"

namespace whelk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Ids = std::vector<std::string>;

class Kills : public RotateProject {
 protected:
  Kills() {
    environment["STATE"] = holder.path();
    Write("whelk.toml", "[mutate]\nmin_timeout = 60\n");
  }

  // A library of three mutants, one on each line.
  const std::string library = "echo a\necho b\necho c\n";

  // Tries a named mutant that changes the library's first line.
  Execution MutateNamed(const std::string& tests, const std::string& killer) const {
    Write("own.sh", library);
    Write("own.bats", tests);
    Write("m.toml", fmt::format("[[mutant]]\nname = 'm'\nfile = 'own.sh'\nfind = 'echo a'\n"
                                "replace = 'echo z'\nkilled_by = ['{}']\n",
                                killer));
    return Mutate("--mutants m.toml own.bats");
  }

  // A shell command that fails on the runs whose number, `n`, meets a condition.
  static std::string FailsWhen(const std::string& condition) {
    return fmt::format(R"sh(echo >>"$STATE/runs"; n=$(wc -l <"$STATE/runs"); (( !({}) )))sh",
                       condition);
  }

  Ids Statuses() const {
    Ids statuses;
    for (const auto& mutant : Mutants()) statuses.push_back(mutant["status"]);
    return statuses;
  }
};

TEST_F(Kills, OneChanceFailureIsNoKillAndIsNotCached) {
  const std::string tests = "@test one { . ./own.sh; " + FailsWhen("n == 3") + "; }";
  EXPECT_THAT(MutateOwn(library, tests, "-j1"),
              AllOf(Exits(1, "own.bats::one both passed and failed with this mutant"),
                    Exits(1, "3 mutants: 2 survived, 1 flaky\n")));
  EXPECT_THAT(MutateOwn(library, tests, "-j1"), Exits(1, "3 mutants: 3 survived\n"));
}

TEST_F(Kills, AFlakyTestIsNamedInEachReportAndLosesItsEarlierKills) {
  // Runs 3 to 6 confirm the first kill. Run 8 is the unmutated run that checks the second.
  const std::string tests =
      "@test one { " + FailsWhen("n == 8") + R"sh(; [ "$(. ./own.sh | wc -l)" = 3 ]; })sh";
  environment["GITHUB_ACTIONS"] = "true";
  const std::string named = "own.bats::one both passed and failed with no mutant applied";
  EXPECT_THAT(MutateOwn(library, tests, "-j1 --html ../r.html --junit ../r.xml"),
              AllOf(Exits(1, "flaky test  " + named), Exits(1, "title=flaky test::" + named),
                    Exits(1, "3 mutants: 3 flaky\n"), Exits(1, "score: 0%")));
  EXPECT_THAT(Statuses(), ElementsAre("Survived", "Survived", "Survived"));
  EXPECT_THAT(ReadFile(root / "../r.html"), HasSubstr(named));
  EXPECT_THAT(ReadFile(root / "../r.xml"), AllOf(HasSubstr(named), HasSubstr(R"(failures="3")")));
  EXPECT_THAT(Sh(R"("$WHELK" merge ../r.json)"),
              AllOf(Exits(1, named), Exits(1, "3 mutants: 3 flaky\n")));
  EXPECT_THAT(MutateOwn(library, tests, "-j1"),
              AllOf(Exits(0, "3 killed"), Not(Exits(0, "cache"))));
}

TEST_F(Kills, AStableTestTakesOverTheKillsOfAFlakyOne) {
  const std::string check = R"sh([ "$(. ./own.sh | wc -l)" = 3 ])sh";
  const std::string tests = fmt::format("@test one {{ {}; {}; }}\n@test two {{ {}; }}\n",
                                        FailsWhen("n == 8"), check, check);
  EXPECT_THAT(MutateOwn(library, tests, "-j1"),
              AllOf(Exits(0, "flaky test  own.bats::one"), Exits(0, "3 mutants: 3 killed\n")));
  for (const auto& mutant : Mutants()) {
    EXPECT_THAT(mutant["killedBy"].get<Ids>(), ElementsAre("own.bats::two"));
  }
}

TEST_F(Kills, ATestThatIsFlakyInOneShardKillsNothingInAnother) {
  const std::string tests =
      "@test one { " + FailsWhen("n == 5") + R"sh(; [ "$(. ./own.sh | wc -l)" = 3 ]; })sh";
  EXPECT_EQ(MutateOwn(library, tests, "-j1 --shard 1/2").status.code, 1);
  std::filesystem::rename(root / "../r.json", root / "../first.json");
  EXPECT_THAT(MutateOwn(library, tests, "-j1 --shard 2/2"), Exits(0, "1 killed"));
  EXPECT_THAT(Sh(R"("$WHELK" merge ../first.json ../r.json)"), Exits(1, "3 mutants: 3 flaky\n"));
}

TEST_F(Kills, ANamedMutantIsNotKilledByATestThatFailsEverySecondTime) {
  EXPECT_THAT(MutateNamed("@test one { . ./own.sh; " + FailsWhen("n % 2 == 0") + "; }", "one"),
              Exits(1, "1 mutant: 1 flaky\n"));
}

TEST_F(Kills, TroubleThatStartsDuringTheRunKillsNothingAndIsNotCached) {
  const std::string tests = "@test one { . ./own.sh; " + FailsWhen("n >= 3 && n < 50") + "; }";
  EXPECT_THAT(MutateOwn(library, tests, "-j1"), Exits(1, "3 mutants: 3 flaky\n"));
  Sh(R"(seq 50 >"$STATE/runs")");
  EXPECT_THAT(MutateOwn(library, tests, "-j1"), Exits(1, "3 mutants: 3 survived\n"));
}

TEST_F(Kills, OneSlowRunIsNoTimeout) {
  Write("whelk.toml", "[mutate]\nmin_timeout = 2\n");
  EXPECT_THAT(
      MutateOwn("echo a\n", "@test one { . ./own.sh; " + FailsWhen("n == 3") + " || sleep 600; }"),
      Exits(1, "1 mutant: 1 survived\n"));
}

TEST_F(Kills, UnconfinedWorkersThatShareAPathKillNothing) {
  EXPECT_THAT(MutateOwn(library + library, R"(setup() { mkdir "$STATE/lock"; }
@test one { . ./own.sh; sleep 0.05; rmdir "$STATE/lock"; })",
                        "-j3"),
              Exits(1, "6 mutants: 6 survived\n"));
}

TEST_F(Kills, ATestIsCreditedOnlyWithItsOwnFailure) {
  const std::string tests = R"sh(@test one { : >made; . ./own.sh | grep a; }
@test idle { [ -e made ]; . ./own.sh; }
@test strict { [ -e made ]; . ./own.sh | grep a; })sh";
  EXPECT_THAT(MutateNamed(tests, "idle"), Exits(1, "idle still passes"));
  EXPECT_THAT(MutateNamed(tests, "strict"), Exits(0, "killed    m  by own.bats::strict"));
}

TEST_F(Kills, ATestThatSkipsAloneRunsAfterTheEarlierOnes) {
  const Execution run = MutateOwn("echo a\n", R"sh(@test one { : >made; }
@test never { skip; }
@test two { [ -e made ] || skip; . ./own.sh | grep a; })sh");
  EXPECT_THAT(run, AllOf(Exits(0, "never is skipped"), Not(Exits(0, "two is skipped"))));
  EXPECT_THAT(Deleting(1)["killedBy"].get<Ids>(), ElementsAre("own.bats::two"));
}

TEST_F(Kills, ManySkippedTestsDoNotEachRunAllTheEarlierOnes) {
  std::string tests = R"(@test one { . ./own.sh; echo >>"$STATE/runs"; })";
  for (int n = 0; n < 20; ++n) tests += fmt::format("\n@test t{} {{ skip; }}", n);
  MutateOwn("echo a\n", tests);
  EXPECT_LE(Lines(ReadFile(root / "../runs")).size(), 5U);
}

TEST_F(Kills, AMutantKeepsTheModificationTime) {
  Write("own.sh", "echo a\n");
  Write("own.bats", "@test one { . ./own.sh; [ whelk.toml -nt own.sh ]; }");
  Sh("touch -d 2020-01-01 own.sh");
  EXPECT_THAT(Mutate("--generate own.sh own.bats"), Exits(1, "1 mutant: 1 survived\n"));
}

TEST_F(Kills, ASourceIsMutatedAndCoveredUnderEachOfItsHardLinks) {
  Write("own.sh", "echo a\n");
  Write("own.bats", "@test one { . ./link | grep a; }");
  Sh("ln own.sh link; ln own.sh third.sh");
  EXPECT_THAT(Mutate("--generate own.sh --generate third.sh own.bats"),
              Exits(0, "2 mutants: 2 killed\n"));
}

TEST_F(Kills, ATestOfTheSourceTextCatchesNoGeneratedMutant) {
  Write("stored", "echo a\n");
  for (const std::string body : {
           "cmp own.sh stored",
           ". ./own.sh; cmp own.sh stored",
           ". ./own.sh; diff -w own.sh stored",
           "grep 'echo a' own.sh",
           ". ./own.sh; grep 'echo a' own.sh",
           ". ./own.sh; grep -x 'echo a' own.sh",
       }) {
    EXPECT_THAT(MutateOwn("echo a\n", "@test one { " + body + "; }"),
                AllOf(Exits(1, "own.bats::one fails only because it reads the source as text"),
                      Exits(1, "1 mutant: 1 text only\n")))
        << body;
  }
  EXPECT_THAT(Sh(R"("$WHELK" merge ../r.json)"), Exits(1, "1 mutant: 1 text only\n"));
}

TEST_F(Kills, ATestThatReadsTheSourceInOrderToRunItStillKills) {
  for (const std::string body : {
           "cp own.sh copy; . ./copy | grep a",
           R"sh(eval "$(cat own.sh)" | grep a)sh",
           "grep . own.sh; . ./own.sh | grep a",
       }) {
    EXPECT_THAT(
        MutateOwn("echo a\n", "@test text { grep 'echo a' own.sh; }\n@test one { " + body + "; }"),
        Exits(0, "1 mutant: 1 killed\n"))
        << body;
  }
}

TEST_F(Kills, ANamedMutantMayNameATestOfTheText) {
  EXPECT_THAT(MutateNamed("@test one { grep 'echo a' own.sh; }", "one"), Exits(0, "1 killed"));
}

TEST_F(Kills, ASourceThatNoTestRunsGetsTheLikelyCause) {
  Write("own.sh", library);
  Sh("git init -q; git add .; git -c user.name=a -c user.email=a commit -qm a");
  const std::string from_git = R"sh(@test one { eval "$(git show HEAD:own.sh)" | grep a; })sh";
  EXPECT_THAT(
      MutateOwn(library, from_git),
      AllOf(Exits(1, "note: no test ran any line of own.sh\n"), Exits(1, "The tests use Git")));
  EXPECT_THAT(MutateNamed(from_git, "one"), Exits(1, "The tests use Git"));
  const std::string absolute = fmt::format("@test one {{ . '{}/own.sh'; }}", root.string());
  EXPECT_THAT(MutateOwn(library, absolute), Exits(1, "No test opened the file"));
  EXPECT_THAT(MutateOwn(library, "@test one { . ./own.sh; }"), Not(Exits(1, "note:")));
}

TEST_F(Kills, CodeAboveTheProjectRootIsNamedWhenTestsFailWithoutIt) {
  Write("../above.bash", "");
  const std::string cause = (holder.path() / "above.bash").string();
  for (const std::string load : {". ../above.bash", R"sh(. "$(cd .. && pwd)/above.bash")sh"}) {
    EXPECT_THAT(MutateOwn(library, "@test one { " + load + "; }"),
                Exits(3, cause + " is outside the project root"))
        << load;
  }
  EXPECT_THAT(MutateOwn(library, "load ../above\n@test one { :; }"),
              Exits(2, "above is outside the project root"));
}

TEST_F(Kills, GitWorksInTheConfinedCopyOfALinkedWorkTree) {
  if (Confinement::Detect()->name().empty()) GTEST_SKIP() << "no confinement works here";
  Write("own.sh", "echo a\n");
  Write("own.bats", "@test one { git log; git status; . ./own.sh | grep a; }");
  Sh("git init -q; git add .; git -c user.name=a -c user.email=a commit -qm a");
  EXPECT_THAT(Sh(R"(git worktree add -q ../linked; cd ../linked
                    "$WHELK" mutate --generate own.sh own.bats)"),
              Exits(0, "1 killed"));
}

}  // namespace
}  // namespace whelk
