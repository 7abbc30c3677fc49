// Tests `whelk run --coverage` and `whelk run --shard`.
#include "../cli/rotate_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Coverage = RotateProject;
using RunShards = RotateProject;

TEST_F(Coverage, CountsSourcedAndExecutedFilesInBothFormats) {
  Write("never.sh", "echo a\n");
  EXPECT_THAT(Sh(R"(cd test && "$WHELK" run --coverage ../../c .)"), Exits(0, "lines ran"));
  EXPECT_THAT(
      ReadFile(root / "../c/lcov.info"),
      AllOf(HasSubstr("SF:lib/rotate.sh\nFN:6,rotate\n"), HasSubstr("FNDA:6,rotate\n"),
            HasSubstr("FNDA:0,untested\n"), HasSubstr("DA:9,1\nDA:10,1\nDA:12,8\nDA:13,4\n"),
            HasSubstr("DA:31,0\n"), HasSubstr("DA:7,2\nDA:8,1\nDA:10,1\nLF:6\nLH:6\n"),
            HasSubstr("SF:never.sh\nFNF:0\nFNH:0\nDA:1,0\n"), Not(HasSubstr(".bats"))));
  EXPECT_EQ(
      Sh(R"sh(xmllint --xpath 'string(//class[@filename="lib/rotate.sh"]//line[@number=13]/@hits)' \
                    ../c/cobertura.xml)sh")
          .out,
      "4\n");
}

TEST_F(Coverage, ChangesNoResultAndSaysWhatItMissed) {
  Write("own.bats", "@test text { grep -x 'set -eu' bin/rotate-all; }");
  Write("bad.sh", "if\n");
  const Execution run = Sh(R"("$WHELK" run --coverage ../c own.bats)");
  EXPECT_EQ(run.out, "1..1\nok 1 text\n");
  EXPECT_THAT(run, AllOf(Exits(0, "`text` gives a different result"), Exits(0, "bad.sh:1")));
}

TEST_F(Coverage, DefiningAFunctionCoversNoneOfIt) {
  Write("own.sh", "a() {\n  mkdir \"$1\" && cd \"$_\"\n}\nb() {\n  echo \"$_\"\n}\n");
  Write("own.bats", "@test one { . ./own.sh; }");
  Sh(R"("$WHELK" run --coverage ../c own.bats)");
  EXPECT_THAT(ReadFile(root / "../c/lcov.info"),
              HasSubstr("FNDA:0,a\nFNF:1\nFNH:0\nDA:2,0\nLF:1\n"));
}

TEST_F(Coverage, NoProbeChangesTheLastArgument) {
  Write("own.sh", ": a\n[[ b ]] && echo \"$_\"\n");
  Write("own.bats", "@test one { [ \"$(bash own.sh)\" = a ]; }");
  EXPECT_THAT(Sh(R"("$WHELK" run --coverage ../c own.bats)"),
              AllOf(Exits(0, "lines ran"), Not(Exits(0, "otherwise"))));
}

TEST_F(Coverage, AFunctionCountsAsCalledThoughItsFirstLineHasNoProbe) {
  Write("own.sh", "f() {\n  if [ \"$_\" = a ]; then\n    : a\n  else\n    : b\n  fi\n}\n: b\nf\n");
  Write("own.bats", "@test one { bash own.sh; }");
  Sh(R"("$WHELK" run --coverage ../c own.bats)");
  EXPECT_THAT(ReadFile(root / "../c/lcov.info"), HasSubstr("FNDA:1,f\n"));
}

TEST_F(Coverage, ALineThatCanHaveNoProbeIsLeftOut) {
  Write("own.sh", "f() {\n  return 0\n  echo \"$_\" | cat\n}\nf\n");
  Write("own.bats", "@test one { bash own.sh; }");
  Sh(R"("$WHELK" run --coverage ../c own.bats)");
  EXPECT_THAT(ReadFile(root / "../c/lcov.info"), HasSubstr("\nDA:2,1\nDA:5,1\nLF:2\n"));
}

TEST_F(Coverage, TheCopyIsNotLedBackToTheRepository) {
  Write("own.bats", "@test one { echo \"[$GIT_DIR]\" >>\"$HOME/seen\"; }");
  Sh(R"(GIT_DIR=/far "$WHELK" run --coverage ../c own.bats)");
  EXPECT_EQ(ReadFile(root / "../seen"), "[/far]\n[]\n");
}

TEST_F(RunShards, TogetherRunEachTestOnce) {
  EXPECT_EQ(Sh(R"(for k in 1 2 3; do "$WHELK" run --shard $k/3 test; done | cut -c1-12)").out,
            "1..2\nok 1 refuses\nok 2 the pro\n1..1\nok 1 leaves \n1..1\nok 1 keeps t\n");
}

TEST_F(RunShards, OneMayBeEmptyButNotTheSuite) {
  EXPECT_THAT(Sh(R"("$WHELK" run --shard 5/5 test)"), Exits(0, "1..0"));
  EXPECT_THAT(Sh(R"("$WHELK" run --shard 1/5 -f absent test)"), Exits(1, "Found no tests"));
  EXPECT_THAT(Sh(R"("$WHELK" run --shard 0/5 test)"), Exits(1, "K from 1 to N"));
}

}  // namespace
}  // namespace whelk
