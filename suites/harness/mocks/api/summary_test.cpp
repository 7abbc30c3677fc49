// Tests the kubelet summary that the model cluster generates.
#include <whelk/mocks/kubectl/document.hpp>

#include "../replies.hpp"

namespace whelk::mocks {
namespace {

class MockSummary : public testing::Test {
 protected:
  std::string At(Duration offset, std::string_view path) const {
    return internal::Document::Parse(SummaryText(cluster, node, kEpoch + offset)).Text(path);
  }

  Cluster cluster;
  Node& node = cluster.AddNode("srv1");
};

TEST_F(MockSummary, ContainersAddUpToPodsAndPodsToTheNode) {
  Pod& pod = cluster.AddPod("t", "a", "srv1");
  pod.AddContainer("vm").Cpu(Rate(0.5).From(std::chrono::seconds(10), 3)).Limit(1);
  pod.AddInitContainer("console").Cpu(0.25);
  const std::chrono::milliseconds later(12'500);
  EXPECT_EQ(At(later, ".pods[0].containers[0]"),
            R"({"cpu":{"time":"2026-01-01T00:00:12Z","usageCoreNanoSeconds":507000000000,)"
            R"("usageNanoCores":1000000000},"name":"vm","startTime":"2025-12-31T23:43:20Z"})");
  EXPECT_EQ(At(later, ".pods[0].cpu.usageCoreNanoSeconds"), "760011000000");
  EXPECT_EQ(At(later, ".node.cpu.usageNanoCores"), "1300000000");
}

TEST_F(MockSummary, HoldsOnlyTheNodesRunningPods) {
  cluster.AddPod("t", "elsewhere", "srv2");
  cluster.AddPod("t", "done", "srv1").Phase("Succeeded");
  EXPECT_EQ(At({}, ".pods"), "[]");
  cluster.AddPod("t", "a", "srv1");
  EXPECT_EQ(At({}, ".pods[*].podRef.name"), "a");
}

TEST_F(MockSummary, RepeatsItsSampleBetweenRefreshes) {
  node.RefreshEvery(std::chrono::seconds(20));
  EXPECT_EQ(At(std::chrono::seconds(19), ".node"), At({}, ".node"));
  EXPECT_EQ(At(std::chrono::seconds(21), ".node.cpu.time"), "2026-01-01T00:00:20Z");
}

}  // namespace
}  // namespace whelk::mocks
