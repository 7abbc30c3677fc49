#include <set>

#include <fmt/format.h>

#include <whelk/process/confine/confinement.hpp>
#include <whelk/support/text.hpp>

#include "rotate_project.hpp"

namespace whelk {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::StartsWith;
using Generated = RotateProject;
using Ids = std::vector<std::string>;

std::size_t OffsetOf(const std::string& text, const nlohmann::json& position) {
  std::size_t offset = 0;
  for (int line = position["line"]; line > 1; --line) offset = text.find('\n', offset) + 1;
  return offset + position["column"].get<std::size_t>() - 1;
}

TEST_F(Generated, EachVerdictAgreesWithAPlainRunOfTheWholeSuite) {
  ASSERT_THAT(Mutate("--generate lib --generate bin"), Exits(1, "survived"));
  ASSERT_GE(Mutants().size(), 40U);
  std::set<std::string> statuses;
  for (const auto& mutant : Mutants()) {
    const std::string status = *statuses.insert(mutant["status"]).first;
    if (status == "Ignored") continue;
    const std::string source = ReadFile(root / mutant["file"]);
    const std::size_t begin = OffsetOf(source, mutant["location"]["start"]);
    const std::size_t end = OffsetOf(source, mutant["location"]["end"]);
    Write(mutant["file"], std::string(source).replace(begin, end - begin, mutant["replacement"]));
    const Execution plain = Sh(fmt::format(R"(BATS_TEST_TIMEOUT={} "$WHELK" run --abort test)",
                                           status == "Timeout" ? 1 : 60));
    EXPECT_EQ(plain.status.code, status == "Killed" || status == "Timeout" ? 1 : 0) << mutant;
    Write(mutant["file"], source);
  }
  EXPECT_THAT(statuses, IsSupersetOf({"Killed", "Survived", "NoCoverage", "Ignored"}));
}

TEST_F(Generated, OnlyTheTestsThatReachAMutantRunAndOnlyUpToTheFirstKill) {
  MutateOwn("a() {\n  echo a\n}\nb() {\n  echo b\n}\nc() {\n  echo c\n}\n",
            R"sh(setup() { . ./own.sh; }
@test one { [ "$(a)" = a ]; }
@test two { [ "$(a)" = a ]; b; }
@test three { :; })sh");
  EXPECT_THAT(Deleting(2)["coveredBy"].get<Ids>(), ElementsAre("own.bats::one", "own.bats::two"));
  EXPECT_EQ(Deleting(2)["testsCompleted"], 1);
  EXPECT_EQ(Deleting(5)["status"], "Survived");
  EXPECT_EQ(Deleting(5)["testsCompleted"], 1);
  EXPECT_EQ(Deleting(8)["status"], "NoCoverage");
  EXPECT_EQ(Deleting(8)["testsCompleted"], 0);
}

TEST_F(Generated, TheTestThatSharesWordsWithTheCodeRunsFirst) {
  MutateOwn("echo 'disk is full'\n", R"(@test one { . ./own.sh; }
@test two { . ./own.sh; }
@test three {
  . ./own.sh | grep 'disk is full'
})");
  EXPECT_EQ(Deleting(1)["status"], "Killed");
  EXPECT_EQ(Deleting(1)["testsCompleted"], 1);
}

TEST_F(Generated, ATestThatReadsTheSourceAsTextIsTriedToo) {
  MutateOwn("f() {\n  echo a\n  echo b\n  echo c\n}\n",
            R"(@test loosely { . ./own.sh; grep 'echo a' own.sh; }
@test exactly { grep -x '  echo b' own.sh; })");
  EXPECT_THAT(Deleting(2)["statusReason"].get<std::string>(),
              StartsWith("own.bats::loosely fails only because"));
  EXPECT_THAT(Deleting(3)["statusReason"].get<std::string>(),
              StartsWith("own.bats::exactly fails only because"));
  EXPECT_EQ(Deleting(4)["status"], "NoCoverage");
}

TEST_F(Generated, ATestWhoseScriptReadsItselfIsTriedToo) {
  EXPECT_THAT(MutateOwn("f() {\n  echo word\n}\ngrep -c 'wor[d]' \"$0\"\n:\n",
                        "@test one { bash -e own.sh; }"),
              Exits(1, "1 text only"));
}

TEST_F(Generated, ATestThatNeedsTheOnesBeforeItRunsAfterThem) {
  EXPECT_THAT(MutateOwn("echo a >made\n", "@test one { . ./own.sh; }\n@test two { [ -e made ]; }"),
              Exits(1, "killed"));
  EXPECT_THAT(Deleting(1)["killedBy"].get<Ids>(), ElementsAre("own.bats::two"));
}

TEST_F(Generated, WhatOneTestLeavesIsGoneForTheNext) {
  MutateOwn("echo a\n", R"sh(setup() { . ./own.sh; mkdir lib/new; echo x >>whelk.toml; }
@test one { [ "$(grep -cx x whelk.toml)" = 1 ]; }
@test two { [ "$(grep -cx x whelk.toml)" = 1 ]; }
@test three { :; }
@test four { :; }
@test five { :; })sh",
            "-j1");
  EXPECT_EQ(Deleting(1)["status"], "Survived");
}

TEST_F(Generated, TheLastOfManyTestsStillKills) {
  std::string tests = "setup() { said=$(. ./own.sh); }\n";
  for (int n = 0; n < 30; ++n)
    tests += fmt::format("@test t{} {{ [ {} != 29 -o \"$said\" ]; }}\n", n, n);
  MutateOwn("echo x\n", tests);
  EXPECT_THAT(Deleting(1)["killedBy"].get<Ids>(), ElementsAre("own.bats::t29"));
}

TEST_F(Generated, APathIntoTheProjectLeadsIntoTheCopy) {
  environment["PATH"] = root.string() + ':' + environment["PATH"];
  MutateOwn("echo a\n", R"sh(@test one { cd /; [ "$(. own.sh)" = a ]; })sh");
  EXPECT_EQ(Deleting(1)["status"], "Killed");
}

TEST_F(Generated, APathThroughASymlinkOrAmongWordsLeadsIntoTheCopy) {
  std::filesystem::create_symlink(root, holder.path() / "link");
  environment["LINKED"] = holder.path() / "link/own.sh";
  environment["WORDS"] = "cat " + (root / "own.sh").string();
  for (const char* call : {R"(. "$LINKED")", R"(. "${WORDS#cat }")"}) {
    MutateOwn("echo a\n", fmt::format(R"sh(@test one {{ [ "$({})" = a ]; }})sh", call));
    EXPECT_EQ(Deleting(1)["status"], "Killed") << call;
  }
}

TEST_F(Generated, TheNameOfAStreamStaysAsItIs) {
  environment["LOG"] = "/dev/stderr";
  EXPECT_THAT(MutateOwn("echo a\n", "@test one { [ $LOG = /dev/stderr ]; }", "2>log"),
              Exits(1, "not covered"));
}

TEST_F(Generated, TwoTestsOfOneTitleBothRun) {
  MutateOwn("echo a\n", R"sh(t() { [ "$1" = 1 ] || [ "$(. ./own.sh)" = a ]; }
for n in 1 2; do bats_test_function --description same -- t $n; done)sh");
  EXPECT_THAT(Deleting(1)["killedBy"].get<Ids>(), ElementsAre("own.bats::same #2"));
}

TEST_F(Generated, ASurvivorNamesTheCheckThatWouldHaveKilledIt) {
  const Execution run =
      MutateOwn("rm left\n", "@test one {\n : >left; . ./own.sh\n ! [ -e left ]\n ! true\n :\n}");
  EXPECT_THAT(run, AllOf(Exits(1, "WW01: own.bats, line 3"), Not(Exits(1, "line 4"))));
}

TEST_F(Generated, AnEndlessLoopIsCaught) {
  EXPECT_THAT(
      MutateOwn("while :; do\n  break\ndone\n", "@test one { . ./own.sh; }", "--min-score 1"),
      Exits(0, "timeout"));
}

TEST_F(Generated, ATimeoutIsNamedAndVirtualTimeTellsASleepFromAHang) {
  const std::string library = "[ -n \"$1\" ] || sleep 60\n";
  const std::string tests = "@test one { sh own.sh a; }";
  const Execution real = MutateOwn(library, tests);
  EXPECT_THAT(real.out,
              testing::ContainsRegex("timeout   own.sh:swap-and-or.*hint: .*--virtual-time"));
  EXPECT_THAT(MutateOwn(library, tests, "--virtual-time"),
              AllOf(Exits(1, "survived"), Not(Exits(1, "timeout"))));
}

TEST_F(Generated, TheScoreDecidesOnlyWhenAMinimumIsGiven) {
  EXPECT_EQ(Mutate("--generate lib --function kind").status.code, 1);
  EXPECT_EQ(Mutate("--generate lib --function kind --min-score 10").status.code, 0);
  EXPECT_EQ(Mutate("--generate lib --function kind --min-score 99.5%").status.code, 1);
}

TEST_F(Generated, NamedOnesRunBesideThemAndMustBeKilled) {
  Write("m.toml",
        "[[mutant]]\nname = 'm'\nfile = 'lib/rotate.sh'\nfind = 'plain'\nreplace = 'x'\n"
        "killed_by = ['refuses no file']\n");
  Write("whelk.toml", "[mutate]\ntests = ['test']\nmutants = ['m.toml']\ngenerate = ['lib/*']\n");
  EXPECT_THAT(Mutate("--function kind --min-score 0"), Exits(1, "refuses no file still passes"));
  EXPECT_GT(Mutants().size(), 2U);
  EXPECT_THAT(
      Lines(Mutate("--generate lib --list").out),
      testing::AllOf(testing::Not(testing::IsEmpty()), testing::Not(testing::Contains("m"))));
}

TEST_F(Generated, ADiffNarrowsThemToItsLines) {
  Sh("cp lib/rotate.sh old; sed -i 's/echo plain/echo flat/' lib/rotate.sh");
  Sh("diff -u --label lib/rotate.sh old lib/rotate.sh >../d; : >../empty");
  Mutate("--generate . --in-diff - <../d");
  ASSERT_FALSE(Mutants().empty());
  for (const auto& mutant : Mutants()) EXPECT_EQ(mutant["location"]["start"]["line"], 26);
  EXPECT_EQ(Mutate("--generate lib --in-diff ../empty").status.code, 0);
}

TEST_F(Generated, ThreeMergedShardsEqualOneWholeRun) {
  const Execution whole = Mutate("--generate lib --no-cache -j1");
  for (const char* k : {"1", "2", "3"}) {
    // Each shard runs in its own directory, as on three machines.
    Sh(fmt::format(
        R"(cp -a . ../{0} && cd ../{0} && "$WHELK" mutate --unconfined --generate lib -j3 \
                      --shard {0}/3 --json ../{0}.json)",
        k));
    EXPECT_GT(Mutants(fmt::format("../{}.json", k)).size(), Mutants().size() / 5);
  }
  EXPECT_EQ(Sh(R"("$WHELK" merge --json ../m.json ../[321].json)").status.code, whole.status.code);
  EXPECT_EQ(Mutants("../m.json"), Mutants());
}

TEST_F(Generated, ShardsOfEnoughMutantsToComeInBatchesMergeToo) {
  std::string library;
  for (int n = 0; n < 60; ++n) library += fmt::format("f{0}() {{ return {0}; }}\n", n);
  for (const std::string k : {"1", "2"}) {
    MutateOwn(library, "@test one { :; }", "--shard " + k + "/2");
    std::filesystem::rename(root / "../r.json", root / ".." / k);
  }
  EXPECT_THAT(Sh(R"("$WHELK" merge --json ../r.json ../[12])"), Exits(1, "not covered"));
  EXPECT_GE(Mutants().size(), 60U);
}

TEST_F(Generated, NoneIsTriedWhenATestFailsUnmutated) {
  EXPECT_THAT(MutateOwn("echo a\n", "@test one { :; }\n@test two { false; }"),
              Exits(3, "two fails"));
}

TEST_F(Generated, BadRequestsAreRefusedWithTheirCause) {
  Write("bad.sh", "a\nif b; then\n");
  Write("idle.sh", "# nothing\n");
  Write("../outside.sh", "a\n");
  for (const auto& [flags, cause] : std::map<std::string, std::string>{
           {"--generate absent", "absent does not exist"},
           {"--generate ../outside.sh", "outside the project"},
           {"--generate test/rotate.bats", "contains tests"},
           {"--generate test", "contains no shell file"},
           {"--generate bad.sh", "bad.sh:2"},
           {"--generate idle.sh", "no statement to break"},
           {"--generate lib --function kinf", "did you mean `kind`"},
           {"--generate lib --only x", "no mutant is called `x`"},
           {"--generate lib --shard 4/3", "K from 1 to N"},
           {"--generate lib --min-score nan", "from 0 to 100"},
           {"--generate lib --junit test/rotate.bats", "would overwrite"},
           {"--generate lib --html lib/rotate.sh", "would overwrite"}}) {
    EXPECT_THAT(Mutate(flags), Exits(2, cause));
  }
}

TEST_F(Generated, OnGithubSurvivorsAreAnnotatedAndAnErrorIsNoCommand) {
  environment["GITHUB_ACTIONS"] = "true";
  EXPECT_THAT(Mutate("--generate lib --function kind"),
              Exits(1, "::warning file=lib/rotate.sh,line=26"));
  Write("::a.sh", "echo a\n");
  EXPECT_THAT(Mutate("--generate ::a.sh --list"), Exits(0, "\\x3a:a.sh"));
  const Execution run = Mutate("--generate '\n::error::planted'");
  EXPECT_THAT(run, AllOf(Exits(2, "planted"), Not(Exits(2, "\n::error"))));
}

TEST_F(Generated, WithNoConfinementTheyAreRefusedUnlessAskedFor) {
  environment["WHELK_CONFINEMENT"] = "none";
  EXPECT_THAT(Sh(R"("$WHELK" mutate --generate lib)"), Exits(2, "--unconfined"));
  EXPECT_THAT(Mutate("--generate lib --function untested"), Exits(1, "not covered"));
}

TEST_F(Generated, AConfinedMutantCannotDeleteWhatLiesOutside) {
  if (Confinement::Detect()->name().empty()) GTEST_SKIP() << "no confinement works here";
  Write("../precious/file", "");
  Write("own.sh", "[ -z \"$1\" ] || rm -rf \"$2\"\n");
  Write("own.bats",
        fmt::format("@test one {{ run sh own.sh '' '{}'; }}", (root / "../precious").string()));
  EXPECT_THAT(Sh(R"("$WHELK" mutate --generate own.sh own.bats)"), Exits(1, "survived"));
  EXPECT_TRUE(std::filesystem::exists(root / "../precious/file"));
  Mutate("--generate own.sh own.bats");
  EXPECT_FALSE(std::filesystem::exists(root / "../precious/file"));
}

TEST_F(Generated, ASignalAtAnyMomentLeavesTheProjectAsItWas) {
  const std::string listing = "find . -printf '%p %s %T@ %C@\n'";
  const std::string before = Sh(listing).out;
  for (const char* signal : {"INT", "KILL"}) {
    for (const char* delay : {"0.02", "0.1", "0.2", "0.4"}) {
      const Execution run = Sh(fmt::format(
          R"(timeout --foreground -s {} {} "$WHELK" mutate --unconfined --no-cache --generate . -j1)",
          signal, delay));
      EXPECT_GE(run.status.code, 124);
      EXPECT_EQ(Sh(listing).out, before);
    }
  }
}

}  // namespace
}  // namespace whelk
