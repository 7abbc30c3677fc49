// Runs .bats files under the real bats, under the oldest supported bash, and under `whelk mutate`.
#include <whelk/sandbox/sandbox.hpp>

#include "bats_project.hpp"

namespace whelk {
namespace {

class CompareBats : public BatsProject {
 protected:
  void SetUp() override {
    if (!FindProgram("bats")) GTEST_SKIP() << "bats is not installed";
    environment["PROJECT"] = ProjectRoot();
  }
};

TEST_F(CompareBats, OurFixturesHaveTheSameResults) {
  EXPECT_THAT(Sh(R"("$PROJECT/scripts/compare-bats" "$PROJECT/fixtures/bats/both")"),
              Exits(0, " 0 differ"));
}

TEST_F(CompareBats, NamesATestThatDiffers) {
  Given("@test same { :; }\n@test other { [ -n \"${BATS__CHANNEL-}\" ]; }");
  EXPECT_THAT(Sh(R"("$PROJECT/scripts/compare-bats" t.bats)"),
              Exits(1, "2 other\n  bats: failed\n  whelk: passed\n"));
}

TEST_F(BatsProject, FixturesFailJustWhereTheirTitlesSay) {
  environment["SUITE"] = ProjectRoot() / "fixtures/bats/both";
  EXPECT_THAT(Sh(R"("$WHELK" run "$SUITE" >tap; grep -c '^not ok [0-9]* fails' tap &&
                    ! grep '^ok [0-9]* fails' tap && ! grep '^not ok' tap | grep -v ' fails')"),
              Exits(0, ""));
}

TEST(OldestBash, PassesTheOtherTests) {
  const std::filesystem::path folder = ProjectRoot() / "build/oldest-bash/bin";
  if (!std::filesystem::exists(folder / "bash")) GTEST_SKIP() << "scripts/setup found no bash 4.4";
  // The clock's scenarios use $EPOCHSECONDS, which came with bash 5.
  Command command{
      {std::filesystem::canonical("/proc/self/exe"),
       "--gtest_filter=-OldestBash.*:*/dash:*/busybox:*.PosixShells*:*/ClockScenarios.*",
       "--gtest_brief=1", "--gtest_color=no"}};
  command.environment["PATH"].insert(0, folder.string() + ':');
  EXPECT_THAT(Execute(command), Exits(0, "[  PASSED  ]"));
}

class BatsMutants : public BatsProject {
 protected:
  BatsMutants() {
    Write("lib.sh", "check() { [ -n \"$1\" ] || return 2; sleep 600; }\n");
    Write("test/setup_suite.bash", "setup_suite() { export LIB=$BATS_TEST_DIRNAME/../lib.sh; }");
    Write("test/unit/a.bats", R"(
setup() { . "$LIB"; }
@test "refuses nothing" { run check ''; [ $status = 2 ]; }
@test "takes a name" { check x; }
@test "is skipped" { skip; })");
  }

  Execution Mutate(const std::string& replace, const std::string& killed_by,
                   const std::string& tests = "test") const {
    Write("m.toml", "[[mutant]]\nname = 'm'\nfile = 'lib.sh'\nfind = 'return 2'\nreplace = '" +
                        replace + "'\nkilled_by = ['" + killed_by + "']\n");
    return Sh(R"("$WHELK" mutate --virtual-time --mutants m.toml )" + tests);
  }
};

TEST_F(BatsMutants, AreKilledByTitleOrByPathAndTitle) {
  for (const char* name : {"refuses nothing", "test/unit/a.bats::refuses nothing"}) {
    EXPECT_THAT(Mutate(":", name), Exits(0, "killed    m  by test/unit/a.bats::refuses nothing"));
  }
  EXPECT_THAT(Read("lib.sh"), testing::HasSubstr("return 2"));
  EXPECT_TRUE(std::filesystem::is_empty(temp));
}

TEST_F(BatsMutants, ASurvivorMeetsOnlyTheNearestOtherTests) {
  std::string text;
  for (int test = 0; test < 103; ++test) {
    const bool notices = test == 1 || test == 2;
    text += "@test t" + std::to_string(test) +
            (notices ? " { grep -q 'return 2' lib.sh; }\n" : " { :; }\n");
  }
  Write("many.bats", text);
  const Execution run = Mutate(":", "t102", "--shell dash many.bats");
  EXPECT_THAT(run, Exits(1, "only the nearest 100 of 102 other tests were tried"));
  EXPECT_THAT(run, Exits(1, "other tests that fail:\n            many.bats::t2\n"));
}

TEST_F(BatsMutants, HaveTheOtherVerdicts) {
  EXPECT_THAT(Mutate(":", "takes a name"), Exits(1, "other tests that fail:"));
  EXPECT_THAT(Mutate(":", "is skipped"), Exits(1, "does not count as a kill"));
  EXPECT_THAT(Mutate(":", "refuses nothin"), Exits(1, "did you mean `refuses nothing`"));
  Write("whelk.toml", "[mutate]\nmin_timeout = 1");
  EXPECT_THAT(Mutate("while :; do :; done", "refuses nothing"), Exits(1, "1 timeout"));
}

TEST_F(BatsMutants, NeedTestsThatPassAndCanBeRead) {
  Write("bad.bats", "@test a { false; }");
  EXPECT_THAT(Mutate(":", "a", "bad.bats"), Exits(3, "bad.bats, line 1"));
  Write("bad.bats", "load absent");
  EXPECT_THAT(Mutate(":", "a", "bad.bats"), Exits(2, "bad.bats, line 1"));
  Write("../outside.bats", "@test a { :; }");
  EXPECT_THAT(Mutate(":", "a", "../outside.bats"), Exits(2, "outside the project"));
}

}  // namespace
}  // namespace whelk
