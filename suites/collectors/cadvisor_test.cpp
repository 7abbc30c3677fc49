// Tests which of cAdvisor's rows the worker CPU and network collectors keep.
#include "fixture.hpp"

namespace whelk::collectors {
namespace {

std::string Rows(std::initializer_list<const char*> families) {
  std::string rows;
  for (const char* family : families) rows += Row(family) + "\n";
  return rows;
}

}  // namespace

TEST_P(WorkerCpu, NodeWithTwoWorkersIsReadOnce) {
  AddWorkerPod("virt-launcher-b", "srv1");
  const auto run = Collect();
  EXPECT_THAT(run, HasCalls(1U, Read()));
  EXPECT_THAT(run, HasCall(HasFlag("--raw", "/api/v1/nodes/srv1/proxy/metrics/cadvisor")));
  EXPECT_THAT(run.File(Capture()), AllOf(HasSubstr("launcher-1"), HasSubstr("launcher-b")));
}

TEST_P(WorkerCpu, NodeWhoseNameIsPartOfAnothersIsRead) {
  AddWorkerPod("virt-launcher-0", "srv11");
  AddWorkerPod("virt-launcher-2", "rv1");
  EXPECT_THAT(Collect(), HasCalls(3U, Read()));
}

TEST_P(WorkerCpu, UnscheduledWorkerIsNoNode) {
  AddWorkerPod("virt-launcher-0", "");
  EXPECT_THAT(Collect(), ArtifactsAre(Path("*"), {"srv1.txt"}));
}

TEST_P(WorkerCpu, OnlyUnscheduledWorkersLeaveAMarker) {
  On(Listing(), Reply().Out("\n\n"));
  EXPECT_THAT(Collect(), AllOf(Exited(1), HasArtifact(FailureMarker(), HasSubstr("tenant-test"))));
}

RULE(CADVISOR, OtherPodsRowsStayOut) {
  t.AddWorkerPod("virt-launcher-stranger", "srv1", "tenant-test-2");
  t.cluster.AddPod("tenant-test", "apiserver-virt-launcher-x", "srv1");
  EXPECT_THAT(t.Collect().File(t.Capture()),
              AllOf(HasSubstr("virt-launcher-1"), Lacks("stranger"), Lacks("apiserver")));
}

RULE(CADVISOR, NameThatContainsAFamilyStaysOut) {
  const std::string family = t.collector.row.substr(0, t.collector.row.find('{'));
  t.On(t.Read(), Reply().Out(Row("odd_" + family) + "\n" + Row(family + "_odd") + "\n# TYPE " +
                             family + " odd\n" + t.collector.row + "\n"));
  EXPECT_THAT(t.Collect().File(t.Capture()), AllOf(HasLine(t.collector.row), Lacks("odd")));
}

RULE(CADVISOR, AnswerWithoutOurRowsIsUnknown) {
  t.On(t.Read(), Reply().Out("machine_cpu_cores 4\n"));
  EXPECT_THAT(t.Collect().File(t.Capture()),
              AllOf(HasSubstr("unknown"), HasSubstr("answered"), HasSubstr("tenant-test"),
                    Lacks("cumulative"), Lacks("uncapped"), Lacks("subtract")));
}

TEST_P(WorkerCpu, CutBeforeOurRowsIsNotAnAnswer) {
  On(Read(), Reply().Out("machine_cpu_cores 4\n").Exit(1));
  EXPECT_THAT(Collect().File(Capture()), AllOf(HasSubstr("unknown"), Lacks("answered")));
}

TEST_P(WorkerCpu, LabelsMatchAtTheirBoundaries) {
  ExpectCozystackToFail("Cozystack matches the end of a label's name", "odd_namespace=.*odd_pod=");
  const std::string first =
      R"(container_spec_cpu_period{namespace="tenant-test",pod="virt-launcher-1"} 1)";
  const std::string last =
      R"(container_spec_cpu_period{pod="virt-launcher-1",namespace="tenant-test"} 1)";
  On(Read(), Reply().Out(first + "\n" + last + R"(
container_spec_cpu_period{odd_namespace="tenant-test",pod="virt-launcher-1"} 1
container_spec_cpu_period{namespace="tenant-test",odd_pod="virt-launcher-1"} 1
)"));
  EXPECT_THAT(Collect().File(Capture()), AllOf(HasLine(first), HasLine(last), Lacks("odd")));
}

TEST_P(WorkerCpu, KeepsItsSixFamiliesWhole) {
  const std::string rows =
      Rows({"container_cpu_cfs_periods_total", "container_cpu_cfs_throttled_periods_total",
            "container_cpu_cfs_throttled_seconds_total", "container_cpu_usage_seconds_total",
            "container_spec_cpu_period", "container_spec_cpu_quota"});
  On(Read(),
     Reply().Out(Rows({"container_cpu_user_seconds_total", "container_spec_cpu_shares"}) + rows));
  EXPECT_THAT(Collect(), HasArtifact(Capture(), StartsWith(rows)));
}

TEST_P(WorkerCpu, WorkerWithALimitIsNotUncapped) {
  EXPECT_THAT(Collect().File(Capture()), AllOf(HasSubstr("cpu_quota{"), Lacks("uncapped")));
}

TEST_P(WorkerCpu, UncappedIsJudgedForEachNodeByItsWorkers) {
  cluster.AddNode("srv2", {"192.0.2.2"});
  cluster.AddPod("tenant-test", "virt-launcher-2", "srv2").Label("kubevirt.io", "virt-launcher");
  cluster.AddPod("tenant-test", "apiserver", "srv2").AddContainer("main").Limit(1);
  EXPECT_THAT(Collect(), HasArtifact(Capture(2), HasSubstr("uncapped")));
}

TEST_P(WorkerCpu, ReadingCutBeforeTheQuotaIsNotUncapped) {
  On(Read(), Reply().Out(collector.row + "\n").Exit(1));
  EXPECT_THAT(Collect(), HasArtifact(Capture(), Lacks("uncapped")));
}

TEST_P(WorkerNetwork, KeepsItsEightFamiliesWhole) {
  std::string rows;
  for (const std::string direction : {"receive", "transmit"}) {
    for (const char* what : {"bytes", "errors", "packets_dropped", "packets"}) {
      rows += Row("container_network_" + direction + "_" + what + "_total") + "\n";
    }
  }
  On(Read(), Reply().Out(Rows({"container_network_tcp_usage_total"}) + rows));
  EXPECT_THAT(Collect(), HasArtifact(Capture(), StartsWith(rows)));
}

TEST_P(WorkerNetwork, SaysThatValuesAreCumulative) {
  EXPECT_THAT(Collect().File(Capture()),
              AllOf(HasSubstr("cumulative"), Lacks("subtract"), Lacks("container_cpu")));
}

TEST_P(WorkerCpu, PrefixAndLabelsAreOnlyText) {
  OURS("settings for which pods are workers");
  box.Assign("COZY_DIAG_POD_PREFIX", "v*");
  const std::string kept = Row("container_spec_cpu_quota", "tenant-test", "v*{1}");
  On(Read(), Reply().Out(kept + "\n" + collector.row + "\n"));
  EXPECT_THAT(Collect().File(Capture()), StartsWith(kept + "\n[these counters were sampled"));
}

}  // namespace whelk::collectors
