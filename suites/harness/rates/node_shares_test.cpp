// Shares of a node's time, from /proc/stat.
#include "captures.hpp"

namespace whelk::rates {
namespace {

using NodeShares = Captures;

TEST_F(NodeShares, GuestIsNotCountedTwice) {
  const Rates results = Of({"cpu  0 0 0 0 0 0 0 0 0 0\n", "cpu  60 0 0 20 0 0 0 20 50 0\n"});
  EXPECT_THAT(ValuesOf(results, metric::kStealRatio), ::testing::ElementsAre(0.2));
}

}  // namespace
}  // namespace whelk::rates
