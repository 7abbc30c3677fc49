// Tests the figures from the kubelet's summary, and from the --pods and --nodes files.
#include "../captures.hpp"

namespace whelk::rates {
namespace {

using metric::kContainerUsage;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr auto kGateName = "receiver.kubeletstats.cpuUsageScrapeBased";

// Returns the JSON members of an entry that had used `seconds` of CPU at the time `second`.
std::string CpuMembers(int seconds, int second, int start = 0) {
  return fmt::format(R"("cpu": {{"time": "2024-01-01T00:01:{:02}Z", "usageNanoCores": 250000000,
      "usageCoreNanoSeconds": {}}}, "startTime": "2024-01-01T00:00:{:02}Z")",
                     second, seconds * 1'000'000'000LL, start);
}

std::string Named(std::string_view name, std::string_view members) {
  return fmt::format(R"({{{}, "name": "{}"}})", members, name);
}

std::string PodEntry(std::string_view uid, std::string_view containers,
                     std::string_view members = R"("cpu": null)", std::string_view name = "p") {
  return fmt::format(R"({{"containers": [{}], {}, "podRef": {{"name": "{}", "namespace": "n",
      "uid": "{}"}}}})",
                     containers, members, name, uid);
}

std::string SummaryJson(std::string_view pods, std::string_view node = R"("nodeName": "a")") {
  return fmt::format(R"({{"node": {{{}}}, "pods": [{}]}})", node, pods);
}

// Returns a summary that has only container c of pod p.
std::string SingleContainer(std::string_view members, std::string_view uid = "u") {
  return SummaryJson(PodEntry(uid, Named("c", members)));
}

std::string SingleContainer(int seconds, int second) {
  return SingleContainer(CpuMembers(seconds, second));
}

class KubeletSummary : public Captures {
 protected:
  Rates Gated(const std::vector<std::string>& contents) const {
    return Of(contents, {.feature_gates = {kGateName}});
  }

  // Returns the figures of pod p and its container c, which both use a quarter of a core.
  Rates WithPod(std::string_view metadata, std::string_view spec) const {
    const std::string pod =
        fmt::format(R"({{"metadata": {{{}}}, "spec": {{{}}}}})", metadata, spec);
    return Of({SummaryJson(PodEntry("u", Named("c", CpuMembers(1, 1)), CpuMembers(1, 1)))},
              {.pods = Write("pods", R"({"items": [)" + pod + "]}")});
  }
};

TEST_F(KubeletSummary, OfTwoPodsOfOneNameTheLaterCounts) {
  const std::string old = PodEntry("z", "", CpuMembers(1, 1, 0));
  const std::string young = PodEntry("a", "", CpuMembers(5, 1, 9));
  for (const std::string& pods : {old + ',' + young, young + ',' + old}) {
    EXPECT_THAT(Of({SummaryJson(pods)}), Gives(metric::kPodTime, 5.0));
  }
}

TEST_F(KubeletSummary, WithoutTheGateOneReadingGivesTheKubeletsOwnUsage) {
  const Rates results = Of({SingleContainer(7, 1)});
  EXPECT_THAT(results, AllOf(Gives(kContainerUsage, 0.25), Gives(metric::kContainerTime, 7.0)));
  EXPECT_EQ(results.rates.at(0).subject, (Subject{"a", "n", "p", "c"}));
  EXPECT_THAT(Of({SingleContainer(7, 1), SingleContainer(99, 2)}),
              Gives(kContainerUsage, 0.25, 0.25));
  EXPECT_THAT(Of({SingleContainer(R"("cpu": {})")}),
              Withholds(kContainerUsage, "no usageNanoCores"));
}

TEST_F(KubeletSummary, EachSubjectHasItsOwnRate) {
  const auto summary = [](int n) {
    const auto at = [n](int cores, int pace) { return CpuMembers(cores * pace * n, pace * n); };
    return SummaryJson(PodEntry("u", Named("c", at(1, 1)) + "," + Named("d", at(2, 2)), at(3, 3)) +
                           "," + PodEntry("v", Named("c", at(4, 4)), at(5, 5), "q"),
                       fmt::format(R"("nodeName": "a", {}, "systemContainers": [{}])", at(7, 7),
                                   Named("c", at(6, 6))));
  };
  std::string found;
  for (const Rate& rate : Gated({summary(1), summary(2)}).rates) {
    if (!rate.interval) continue;
    found += fmt::format("{} {}/{} {} in {}\n", rate.metric, rate.subject.pod,
                         rate.subject.container, rate.value, *rate.interval);
  }
  EXPECT_EQ(found,
            "k8s.node.cpu.usage / 7 in 7\n"
            "k8s.node.system_container.cpu.usage /c 6 in 6\n"
            "k8s.pod.cpu.usage p/ 3 in 3\n"
            "k8s.pod.cpu.usage q/ 5 in 5\n"
            "container.cpu.usage p/c 1 in 1\n"
            "container.cpu.usage p/d 2 in 2\n"
            "container.cpu.usage q/c 4 in 4\n");
}

TEST_F(KubeletSummary, FirstSampleHasTimeAndNoUsage) {
  EXPECT_THAT(Gated({SingleContainer(7, 1)}), AllOf(Gives(metric::kContainerTime, 7.0),
                                                    Withholds(kContainerUsage, "first sample")));
}

TEST_F(KubeletSummary, EqualCounterIsZero) {
  EXPECT_THAT(Gated({SingleContainer(7, 1), SingleContainer(7, 2)}), Gives(kContainerUsage, 0.0));
}

TEST_F(KubeletSummary, RejectedSampleBecomesTheBaseline) {
  const auto after = [&](const std::string& rejected) {
    return Gated({SingleContainer(10, 5), rejected, SingleContainer(20, 7)});
  };
  EXPECT_THAT(after(SingleContainer(12, 5)), AllOf(Gives(kContainerUsage, 4.0), Explains("stale")));
  EXPECT_THAT(after(SingleContainer(12, 3)),
              AllOf(Gives(kContainerUsage, 2.0), Explains("went back")));
  EXPECT_THAT(after(SingleContainer(5, 6)), AllOf(Gives(kContainerUsage, 15.0), Explains("fell")));
}

TEST_F(KubeletSummary, KeyWithoutASampleIsPruned) {
  for (const std::string& gap :
       {SummaryJson(""), SingleContainer(R"("cpu": null)"),
        SingleContainer(R"("cpu": {"time": "2024-01-01T00:01:02Z"})"),
        SingleContainer(R"("cpu": {"time": "0001-01-01T00:00:00Z", "usageCoreNanoSeconds": 1})")}) {
    EXPECT_THAT(Gated({SingleContainer(1, 1), gap, SingleContainer(3, 3), SingleContainer(8, 4)}),
                AllOf(Gives(kContainerUsage, 5.0), Explains("first sample")))
        << gap;
  }
}

TEST_F(KubeletSummary, RestartIsNoticedEvenIfTheCounterRose) {
  EXPECT_THAT(Gated({SingleContainer(1, 1), SingleContainer(CpuMembers(9, 2, 30))}),
              Withholds(kContainerUsage, "startTime"));
  EXPECT_THAT(Gated({SingleContainer(1, 1), SingleContainer(CpuMembers(9, 2), "another")}),
              Withholds(kContainerUsage, "missing from the later"));
}

TEST_F(KubeletSummary, OfTwoEntriesTheLastStartedCounts) {
  const auto twice = [](int n, int start) {
    const std::string dead = Named("c", CpuMembers(90, n, 1));
    return SummaryJson(
        PodEntry("u", dead + "," + Named("c", CpuMembers(n, n, start)) + "," + dead));
  };
  EXPECT_THAT(Gated({twice(1, 2), twice(2, 2)}), Gives(kContainerUsage, 1.0));
  EXPECT_THAT(Gated({twice(1, 1), twice(2, 1)}), Withholds(kContainerUsage, "listed twice"));
}

TEST_F(KubeletSummary, CountersAreSubtractedAsIntegersOverFractionalTimes) {
  EXPECT_THAT(Gated({SingleContainer(R"("cpu": {"time": "2024-01-01T02:00:00.25+02:00",
                                     "usageCoreNanoSeconds": 18446744073709551614})"),
                     SingleContainer(R"("cpu": {"time": "2024-01-01T00:00:00.75Z",
                                     "usageCoreNanoSeconds": 18446744073709551615})")}),
              Gives(kContainerUsage, 2e-9));
}

TEST_F(KubeletSummary, SummariesOfTwoNodesArePairedApart) {
  const auto of = [](std::string_view node, int seconds, int second) {
    return SummaryJson("",
                       fmt::format(R"("nodeName": "{}", {})", node, CpuMembers(seconds, second)));
  };
  EXPECT_THAT(Gated({of("a", 0, 1), of("b", 0, 1), of("a", 2, 2), of("b", 3, 2)}),
              Gives(metric::kNodeUsage, 2.0, 3.0));
}

TEST_F(KubeletSummary, GatesAreReadAsTheCollectorReadsThem) {
  const auto with = [&](const char* format) {
    return Of({SingleContainer(1, 1), SingleContainer(3, 2)},
              {.feature_gates = {ReplaceAll(format, "G", kGateName)}});
  };
  EXPECT_THAT(with("-G,+G"), Gives(kContainerUsage, 2.0));
  EXPECT_THAT(with("G,-G"), Gives(kContainerUsage, 0.25, 0.25));
  EXPECT_THAT(ErrorOf({SingleContainer(1, 1)}, {.feature_gates = {"-frob"}}),
              AllOf(HasSubstr("'frob'"), HasSubstr(kGateName)));
}

TEST_F(KubeletSummary, UtilisationIsUsageOverLimitAndRequestAndIsNotClamped) {
  EXPECT_THAT(
      WithPod(R"("uid": "u")", R"("containers": [
      {"name": "c", "resources": {"limits": {"cpu": "500m"}, "requests": {"cpu": "0.1"}}},
      {"name": "d", "resources": {"limits": {"cpu": 1}}}], "initContainers": [
      {"name": "once", "resources": {"limits": {"cpu": "9"}}},
      {"name": "sidecar", "restartPolicy": "Always", "resources": {"limits": {"cpu": "1"}}}])"),
      AllOf(Gives(metric::kContainerLimitUtilization, 0.5),
            Gives(metric::kContainerRequestUtilization, 2.5),
            Gives(metric::kPodLimitUtilization, 0.1), Gives(metric::kPodRequestUtilization)));
}

TEST_F(KubeletSummary, PodIsFoundByUidOrStaticUidAndNotByName) {
  const auto of = [&](const std::string& metadata) {
    return WithPod(R"("name": "p", "namespace": "n")" + metadata,
                   R"("resources": {"limits": {"cpu": "1"}})");
  };
  EXPECT_THAT(of(""), Gives(metric::kPodLimitUtilization, 0.25));
  EXPECT_THAT(of(R"(, "uid": "x", "annotations": {"kubernetes.io/config.mirror": "u"})"),
              Gives(metric::kPodLimitUtilization, 0.25));
  EXPECT_THAT(of(R"(, "uid": "x")"), Withholds(metric::kPodLimitUtilization, "does not list"));
}

TEST_F(KubeletSummary, NodeUtilisationIsUsageOverCapacity) {
  const auto on = [&](std::string_view node) {
    const std::string json = fmt::format(R"({{"kind": "Node", "metadata": {{"name": "{}"}},
        "status": {{"allocatable": {{"cpu": "1"}}, "capacity": {{"cpu": "4"}}}}}})",
                                         node);
    return Of({SingleContainer(1, 1)}, {.nodes = Write("nodes", json)});
  };
  EXPECT_THAT(on("a"), Gives(metric::kContainerNodeUtilization, 0.0625));
  EXPECT_THAT(on("b"), Withholds(metric::kContainerNodeUtilization, "no CPU capacity"));
}

TEST_F(KubeletSummary, WrongFileOfPodsIsRefused) {
  for (const char* pods : {R"({"items": [{"kind": "Node"}]})", "NAME READY\n", "{}",
                           R"({"spec": {"resources": {"limits": {"cpu": "lots"}}}})"}) {
    EXPECT_THAT(ErrorOf({SingleContainer(1, 1)}, {.pods = Write("pods", pods)}),
                StartsWith("pods:1: expected"));
  }
}

TEST_F(KubeletSummary, BadValuesAreRefusedWithTheirLine) {
  for (const std::string& member : std::vector<std::string>{
           R"("usageNanoCores": -1)", R"("usageNanoCores": "1")", R"("usageNanoCores": 0.5)",
           R"("usageNanoCores": NaN)", R"("usageCoreNanoSeconds": 18446744073709551616)",
           R"("time": "2023-02-29T00:00:00Z")", R"("time": "2024-01-01T00:00:00")",
           R"("deep": )" + std::string(200, '[') + std::string(200, ']')}) {
    EXPECT_THAT(ErrorOf({"{\"node\": {\r\n\"cpu\": {\r\n" + member + "\n}}}"}), StartsWith("1:3: "))
        << member;
  }
  EXPECT_THAT(ErrorOf({"{\"node\": {}}\n{\"node\": {}}\n"}), StartsWith("1:2: "));
}

}  // namespace
}  // namespace whelk::rates
