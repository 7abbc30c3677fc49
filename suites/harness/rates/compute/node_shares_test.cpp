// Tests the shares of a node's CPU time that are computed from /proc/stat.
#include "../captures.hpp"

namespace whelk::rates {
namespace {

using NodeShares = Captures;
using ::testing::AllOf;
using ::testing::StartsWith;

TEST_F(NodeShares, EachColumnHasItsShareAndGuestIsNotCountedTwice) {
  EXPECT_THAT(Of({"cpu  9 9 9 9 9 9 9 9 9 9\n", "cpu  49 10 11 39 12 13 14 24 39 10\n"}),
              AllOf(Gives(metric::kUserRatio, 0.4), Gives(metric::kNiceRatio, 0.01),
                    Gives(metric::kSystemRatio, 0.02), Gives(metric::kIdleRatio, 0.3),
                    Gives(metric::kIowaitRatio, 0.03), Gives(metric::kIrqRatio, 0.04),
                    Gives(metric::kSoftirqRatio, 0.05), Gives(metric::kStealRatio, 0.15)));
}

TEST_F(NodeShares, StampsGiveAnIntervalAndNoBounds) {
  const Rate rate =
      Of({"cpu  0 0 0 0\n" + Ending(100, 102), "cpu  1 0 0 1\n" + Ending(160, 162)}).rates.at(0);
  EXPECT_EQ(rate.interval, 60);
  EXPECT_FALSE(rate.bounds);
}

TEST_F(NodeShares, OldKernelHasNoStealRatherThanNone) {
  EXPECT_THAT(Of({"cpu 0 0 0 0\ndisk_io: (3,0):(1,2,3)\n", "cpu 1 0 0 3\n"}),
              AllOf(Gives(metric::kUserRatio, 0.25), Withholds(metric::kStealRatio, "no steal")));
}

TEST_F(NodeShares, FallingIowaitOrSlightlyFallingIdleCountsAsNone) {
  EXPECT_THAT(Of({"cpu  0 0 0 900 900 0 0 0\n", "cpu  80 0 0 899 100 0 0 20\n"}),
              AllOf(Gives(metric::kIowaitRatio, 0.0), Gives(metric::kStealRatio, 0.2)));
}

TEST_F(NodeShares, OtherFallsGiveAReason) {
  const std::string first = "cpu  50 0 0 900 0 0 0 50\n";
  EXPECT_THAT(Of({first, "cpu  99 0 0 999 0 0 0 49\n"}), Withholds(metric::kStealRatio, "steal"));
  EXPECT_THAT(Of({first, "cpu  99 0 0 600 0 0 0 60\n"}), Withholds(metric::kStealRatio, "idle"));
}

TEST_F(NodeShares, TotalServesWhenACpuGoes) {
  EXPECT_THAT(Of({"cpu  0 0 0 0\ncpu0 0 0 0 0\ncpu1 0 0 0 0\n", "cpu  3 0 0 1\ncpu0 1 0 0 1\n"}),
              Gives(metric::kUserRatio, 0.75));
}

TEST_F(NodeShares, CpusThatStayedServeWhenOneThatWentUpsetsTheTotal) {
  EXPECT_THAT(Of({"cpu  0 0 0 900\ncpu0 0 0 0 400\ncpu1 0 0 0 500\n",
                  "cpu  9 0 0 403\ncpu0 1 0 0 403\ncpu2 8 0 0 0\n"}),
              Gives(metric::kUserRatio, 0.25));
}

TEST_F(NodeShares, CpusThatStayedServeWhenOneThatCameBringsItsIdleTime) {
  EXPECT_THAT(
      Of({"cpu  0 0 0 0\ncpu0 0 0 0 0\n", "cpu  1 0 0 9003\ncpu0 1 0 0 3\ncpu1 0 0 0 9000\n"}),
      Gives(metric::kUserRatio, 0.25));
}

TEST_F(NodeShares, CpusThatStayedServeWhenTheTotalGrewLessThanTheyDid) {
  EXPECT_THAT(Of({"cpu  0 0 0 900\ncpu0 0 0 0 400\ncpu1 0 0 0 500\n",
                  "cpu  100 0 0 950\ncpu0 100 0 0 700\n"}),
              Gives(metric::kUserRatio, 0.25));
}

TEST_F(NodeShares, RebootIsNoticedEvenIfEveryCounterRose) {
  const std::string first = "cpu  1 1 1 1\nbtime 1000\n";
  EXPECT_THAT(Of({first, "cpu  2 2 2 2\nbtime 1003\n"}), Withholds(metric::kUserRatio, "boot"));
  EXPECT_THAT(Of({first, "cpu  2 2 2 2\nbtime 999\n"}), Gives(metric::kUserRatio, 0.25));
}

TEST_F(NodeShares, InvalidPairsGiveAReason) {
  EXPECT_THAT(Of({"cpu  1 1 1 1\n", "cpu  1 1 1 1\n"}), Withholds(metric::kUserRatio, "twice"));
  EXPECT_THAT(Of({"cpu  1 1 1 1 1\n", "cpu  2 2 2 2\n"}), Withholds(metric::kUserRatio, "columns"));
  EXPECT_THAT(Of({"cpu0 1 1 1 1\n", "cpu1 2 2 2 2\n"}), Withholds(metric::kUserRatio, "no CPU"));
}

TEST_F(NodeShares, TicksAreSubtractedAsIntegers) {
  EXPECT_THAT(Of({"cpu  18446744073709551614 0 0 0\n", "cpu  18446744073709551615 0 0 3\n"}),
              Gives(metric::kUserRatio, 0.25));
}

TEST_F(NodeShares, BadRowsAreRefusedWithTheirLine) {
  for (const char* row : {"cpu0 1 2 3\n", "cpu0 1 2 3 -4\n", "cpu0 1 2 3 18446744073709551616\n",
                          "cpu  1 2 3 4\n", "cpu0 1 2 3 4", "cp", "up{a=\"b\"} 1\n"}) {
    EXPECT_THAT(ErrorOf({std::string("cpu  1 2 3 4\n") + row}), StartsWith("1:2: ")) << row;
  }
}

TEST_F(NodeShares, CutAfterTheCpuRowsDoesNoHarm) {
  EXPECT_THAT(Of({"cpu  0 0 0 0\nbtime 1000\n", "cpu  1 0 0 1\nbtime 10"}),
              Gives(metric::kUserRatio, 0.5));
}

}  // namespace
}  // namespace whelk::rates
