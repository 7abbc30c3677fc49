// Tests the model cluster, and the cAdvisor metrics and /proc/stat that it generates.
#include <whelk/support/error.hpp>

#include "replies.hpp"

namespace whelk::mocks {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::StartsWith;

class Cadvisor : public testing::Test {
 protected:
  // Returns the text after the labels, from each row of `family` that has `label`.
  std::vector<std::string> Values(const std::string& family, const std::string& label,
                                  Duration offset = {}) const {
    std::vector<std::string> values;
    for (const std::string& row : Lines(CadvisorText(cluster, node, kEpoch + offset))) {
      if (row.starts_with("container_" + family + "{") && Contains(row, label)) {
        values.push_back(row.substr(row.rfind('}') + 2));
      }
    }
    return values;
  }

  Cluster cluster;
  Node& node = cluster.AddNode("srv1");
  Pod& pod = cluster.AddPod("t", "a", "srv1");
  Container& vm = pod.AddContainer("vm");
  const std::string of_vm = "container=\"vm\"";
};

TEST_F(Cadvisor, UsageGrowsWithTheClock) {
  vm.Cpu(0.5);
  EXPECT_THAT(Values("cpu_usage_seconds_total", of_vm), ElementsAre("500 1767225600000"));
  EXPECT_THAT(Values("cpu_usage_seconds_total", of_vm, 12500ms),
              ElementsAre("506.25 1767225612500"));
}

TEST_F(Cadvisor, FrozenThenHeldAtItsLimit) {
  vm.Cpu(Rate(0).From(10s, 3)).Limit(1);
  EXPECT_THAT(Values("cpu_usage_seconds_total", of_vm, 10s), IsEmpty());
  EXPECT_THAT(Values("cpu_usage_seconds_total", of_vm, 15s), ElementsAre(StartsWith("5 ")));
  EXPECT_THAT(Values("cpu_cfs_periods_total", of_vm, 15s), ElementsAre(StartsWith("50 ")));
  EXPECT_THAT(Values("cpu_cfs_throttled_periods_total", of_vm, 15s),
              ElementsAre(StartsWith("50 ")));
  EXPECT_THAT(Values("cpu_cfs_throttled_seconds_total", of_vm, 15s),
              ElementsAre(StartsWith("10 ")));
  EXPECT_THAT(Values("spec_cpu_quota", of_vm), ElementsAre("100000"));
}

TEST_F(Cadvisor, WithoutALimitThereIsAPeriodButNoQuota) {
  EXPECT_THAT(Values("spec_cpu_period", of_vm), ElementsAre("100000"));
  EXPECT_THAT(Values("spec_cpu_quota", ""), IsEmpty());
  EXPECT_THAT(Values("cpu_cfs_periods_total", ""), IsEmpty());
}

TEST_F(Cadvisor, ThePodRowCoversPauseAndContainers) {
  EXPECT_THAT(Values("cpu_usage_seconds_total", "pod=\"a\""),
              ElementsAre(StartsWith("250.011 "), StartsWith("0.011 "), StartsWith("250 ")));
}

TEST_F(Cadvisor, NetworkRowsBelongToPauseAndUseExponentsFromAMillion) {
  pod.Receive({.bytes = 1234.5, .packets = 999.999}).Transmit({.errors = 1000});
  EXPECT_THAT(Values("network_receive_bytes_total", "pause"),
              ElementsAre(StartsWith("1.2345e+06 ")));
  EXPECT_THAT(Values("network_receive_packets_total", "pause"), ElementsAre(StartsWith("999999 ")));
  EXPECT_THAT(Values("network_transmit_errors_total", "pause"), ElementsAre(StartsWith("1e+06 ")));
  EXPECT_THAT(Values("network_receive_bytes_total", of_vm), IsEmpty());
}

TEST_F(Cadvisor, BridgeBindingMovesTheTrafficOffEth0) {
  pod.BridgeBinding().Receive({.bytes = 7}).Transmit({.bytes = 3});
  const auto received = [&](const std::string& name) {
    return Values("network_receive_bytes_total", "interface=\"" + name + "\"").back();
  };
  EXPECT_THAT(received("eth0"), StartsWith("0 "));
  EXPECT_THAT(received("eth0-nic"), StartsWith("7000 "));
  EXPECT_THAT(received("tap0"), StartsWith("3000 "));
}

TEST_F(Cadvisor, ASampleStaysUntilTheNextRefresh) {
  node.RefreshEvery(20s);
  EXPECT_EQ(CadvisorText(cluster, node, kEpoch + 19s), CadvisorText(cluster, node, kEpoch));
  EXPECT_THAT(Values("cpu_usage_seconds_total", of_vm, 25s), ElementsAre("255 1767225620000"));
}

TEST_F(Cadvisor, OnlyRunningPodsOfTheNodeHaveRows) {
  cluster.AddPod("t", "elsewhere", "srv2");
  cluster.AddPod("t", "done", "srv1").Phase("Succeeded");
  EXPECT_EQ(Values("spec_cpu_period", "namespace=\"t\"").size(), 3U);
}

TEST_F(Cadvisor, LabelsAreSortedAndEscaped) {
  cluster.AddPod("t", "say \"\\\n", "srv1");
  node.ExtraMetrics("extra 1\n");
  const std::string text = CadvisorText(cluster, node, kEpoch);
  EXPECT_THAT(text, HasSubstr(R"(pod="say \"\\\n"})"));
  EXPECT_THAT(text, HasSubstr("# TYPE container_cpu_usage_seconds_total counter\n"
                              "container_cpu_usage_seconds_total{container=\"\",cpu=\"total\","
                              "id=\"/\",image=\"\",name=\"\",namespace=\"\",pod=\"\"} "));
  EXPECT_THAT(text, EndsWith("\nextra 1\n"));
}

TEST(ProcStat, GuestIsInsideUserAndTheFirstEightColumnsAreAllTheTime) {
  Node node;
  node.Cpus(2).User(0.1).System(0.05).Guest(0.5).Steal(Rate(0).From(0s, 0.2));
  EXPECT_THAT(ProcStatText(node, kEpoch + 10s),
              MatchesRegex("cpu  121200 0 10100 70300 0 0 0 400 101000 0\n"
                           "cpu0 60600 0 5050 35150 0 0 0 200 50500 0\n"
                           "cpu1 [0-9 ]*\nintr .*btime 1767224600\n.*softirq [0-9 ]*\n"));
}

TEST(Model, RefusesWhatCannotBe) {
  Cluster cluster = SmallCluster();
  EXPECT_THROW(cluster.AddNode("srv1"), Error);
  EXPECT_THROW(cluster.AddPod("t", "a"), Error);
  EXPECT_THROW(Rate(-1), Error);
  EXPECT_THROW(Container().Limit(0), Error);
  EXPECT_THROW(ProcStatText(Node().Steal(0.9), kEpoch), Error);
}

}  // namespace
}  // namespace whelk::mocks
