// Tests branch coverage and `whelk run --min-coverage`.
#include "../scratch_project.hpp"

namespace whelk {
namespace {

using testing::HasSubstr;

class BranchCoverage : public ScratchProject {
 protected:
  BranchCoverage() {
    Write("own.sh", R"(for n in 1 2 3; do
  if [ $n = 1 ]; then :; elif [ $n ]; then :; fi
done
until [ a ]; do
  cd . || exit
done
while true; do break; done
)");
    Write("own.bats", "@test one { sh own.sh; }");
  }
};

TEST_F(BranchCoverage, CountsBothOutcomesOfEachCondition) {
  EXPECT_THAT(Sh(R"("$WHELK" run --coverage ../c own.bats)"),
              Exits(0, "4 of 8 branches were taken (50.0%)"));
  EXPECT_THAT(ReadFile(root / "../c/lcov.info"),
              HasSubstr("BRDA:2,0,0,1\nBRDA:2,0,1,2\nBRDA:2,1,0,2\nBRDA:2,1,1,0\n"
                        "BRDA:4,0,0,1\nBRDA:4,0,1,0\nBRDA:5,0,0,-\nBRDA:5,0,1,-\nBRF:8\nBRH:4\n"));
  EXPECT_THAT(
      ReadFile(root / "../c/cobertura.xml"),
      AllOf(HasSubstr(R"(branches-covered="4" branches-valid="8")"),
            HasSubstr(R"(branch-rate="0.5000")"),
            HasSubstr(R"x(number="2" hits="3" branch="true" condition-coverage="75% (3/4)")x"),
            HasSubstr(R"(number="7" hits="1" branch="false")")));
}

TEST_F(BranchCoverage, TooFewLinesFailTheRun) {
  EXPECT_THAT(Sh(R"("$WHELK" run --min-coverage 80 own.bats)"), Exits(0, "4 of 5 lines ran"));
  EXPECT_THAT(Sh(R"("$WHELK" run --min-coverage 80.1 --coverage ../c own.bats)"),
              Exits(1, "80.0% of the lines ran, which is below --min-coverage 80.1"));
  EXPECT_TRUE(exists(root / "../c/lcov.info"));
}

TEST_F(BranchCoverage, NoMinimumIsMetWithoutLinesOrWithAFailedTest) {
  Write("own.bats", "@test one { sh own.sh; false; }");
  EXPECT_THAT(Sh(R"("$WHELK" run --min-coverage 0 own.bats)"), Exits(1, "4 of 5 lines ran"));
  Write("own.sh", "");
  Write("own.bats", "@test one { sh own.sh; }");
  EXPECT_THAT(Sh(R"("$WHELK" run --min-coverage 0 own.bats)"),
              Exits(1, "fails, because there is no line to measure"));
}

TEST_F(BranchCoverage, AMinimumMustBeAPercentage) {
  for (const std::string bad : {"101", "-1", "nan", "most"}) {
    EXPECT_THAT(Sh(R"("$WHELK" run own.bats --min-coverage=)" + bad),
                Exits(1, "needs a number from 0 to 100, not `" + bad));
  }
}

}  // namespace
}  // namespace whelk
