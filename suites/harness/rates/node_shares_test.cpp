// Shares of a node's time, from /proc/stat.
#include "captures.hpp"

namespace whelk::rates {
namespace {

using NodeShares = Captures;

TEST_F(NodeShares, GuestIsNotCountedTwice) {
  const Rates results = Of({"cpu  0 0 0 0 0 0 0 0 0 0\n", "cpu  60 0 0 20 0 0 0 20 50 0\n"});
  EXPECT_THAT(ValuesOf(results, metric::kStealRatio), ::testing::ElementsAre(0.2));
}

TEST_F(NodeShares, Report) {
  for (int n : {1, 2})
    Write(fmt::format("a/tenant-cpu-throttle/sample-{}/n.txt", n),
          fmt::format("container_cpu_usage_seconds_total{{container=\"c\",pod=\"p\"}} {} {}000\n",
                      n, 2 * n));
  EXPECT_THAT(ValuesOf(Calculate({folder.path()}), metric::kContainerUsage),
              ::testing::ElementsAre(0.5));
}

}  // namespace
}  // namespace whelk::rates
