// Tests that physically impossible figures are replaced with a reason.
#include <whelk/rates/diagnosis.hpp>

#include "../captures.hpp"

namespace whelk::rates {
namespace {

using metric::kContainerUsage;
using ::testing::AllOf;
using ::testing::ElementsAre;

constexpr auto kFourCores = "machine_cpu_cores{boot_id=\"b\"} 4\n";

std::string TwoCpuStat(std::int64_t idle, std::int64_t steal = 0) {
  return fmt::format("cpu  0 0 0 {} 0 0 0 {}\ncpu0 0 0 0 {} 0 0 0 {}\ncpu1 0 0 0 {} 0 0 0 0\n",
                     2 * idle, steal, idle, steal, idle);
}

class Impossible : public Captures {
 protected:
  // Returns the rates of a container that uses `seconds` of CPU in 100 s, between two sets of rows.
  Rates Using(std::string_view seconds, const std::string& above, const std::string& below = "") {
    return Of({above + UsageRow("0", 1) + below, above + UsageRow(seconds, 101) + below});
  }

  // Returns a summary in which the node, a system container,
  // a pod and a container have these figures.
  static std::string SummaryWith(std::int64_t cores, std::int64_t seconds, int second) {
    return fmt::format(R"({{"node": {{"nodeName": "a", {0}, "systemContainers": [{{"name": "s",
        {0}}}]}}, "pods": [{{"podRef": {{"name": "p"}}, {0}, "containers": [{{"name": "c", {0}}}]}}]}})",
                       fmt::format(R"("cpu": {{"time": "2024-01-01T00:00:{:02}Z",
                           "usageNanoCores": {}, "usageCoreNanoSeconds": {}}})",
                                   second, cores * 1'000'000'000, seconds * 1'000'000'000));
  }

  std::filesystem::path FourCoreNode() const {
    return Write("nodes", R"({"metadata": {"name": "a"}, "status": {"capacity": {"cpu": "4"}}})");
  }
};

TEST_F(Impossible, UsageAboveTheMachineGetsAReason) {
  EXPECT_THAT(Using("450", kFourCores), Withholds(kContainerUsage, "machine has, with 4 cores"));
  EXPECT_THAT(Using("450", "", kFourCores), Withholds(kContainerUsage, "with 4 cores"));
  EXPECT_THAT(Using("410", kFourCores), Gives(kContainerUsage, 4.1));
}

TEST_F(Impossible, WithoutAUsableSizeOnlyWhatNoMachineHasIsRefused) {
  for (const char* row : {"", "machine_cpu_cores 0\n", "machine_cpu_cores NaN\n",
                          "machine_cpu_cores -4\n", "machine_cpu_cores +Inf\n"}) {
    EXPECT_THAT(Using("50000", row), Gives(kContainerUsage, 500.0)) << row;
    EXPECT_THAT(Using("9e8", row), Withholds(kContainerUsage, "any machine")) << row;
  }
}

TEST_F(Impossible, UsageThatTheStampsAllowIsGivenWithItsBounds) {
  const auto with = [&](const char* seconds) {
    return Of({kFourCores + UsageRow("0", 0) + Ending(100, 104),
               kFourCores + UsageRow(seconds, 0) + Ending(110, 114)});
  };
  EXPECT_THAT(with("50"), Gives(kContainerUsage, 5.0));
  EXPECT_THAT(with("70"), Withholds(kContainerUsage, "impossible"));
}

TEST_F(Impossible, UsageFarAboveTheLimitGivesNoRatioAndNoDiagnosis) {
  const auto with = [&](int seconds) {
    Write("sample-1/a.txt", CappedRows(0, 0, 0, 10));
    Write("sample-2/a.txt", CappedRows(seconds, 100, 90, 20));
    return OfPaths({"."});
  };
  EXPECT_THAT(with(25), Gives(metric::kLimitRatio, 1.25));
  const Rates results = with(600);
  EXPECT_THAT(results, AllOf(Withholds(kContainerUsage, "its limit of 2"), Gives(metric::kLimit),
                             Gives(metric::kLimitRatio), Gives(metric::kThrottledRatio, 0.9)));
  EXPECT_THAT(Diagnose(results).at(0).findings, ElementsAre(Finding::kCannotTell));
}

TEST_F(Impossible, ReportGivesTheSizeOfANodeInItsProcStat) {
  for (const int n : {1, 2}) {
    for (const char* node : {"a", "b"}) {
      Write(fmt::format("tenant-cpu-throttle/sample-{}/{}.txt", n, node),
            UsageRow(std::to_string(50 * n), 10 * n));
    }
    Write(fmt::format("sandbox-host-cpu-time/sample-{}/a.txt", n), TwoCpuStat(1000LL * n));
  }
  EXPECT_THAT(OfPaths({"."}), AllOf(Gives(kContainerUsage, 5.0), Explains("with 2 cores")));
  EXPECT_THAT(OfPaths({"tenant-cpu-throttle"}, {.nodes = FourCoreNode()}),
              AllOf(Gives(kContainerUsage, 5.0), Explains("with 4 cores")));
}

TEST_F(Impossible, ProcStatThatLacksSomeCpusGivesNoSize) {
  EXPECT_THAT(Of({UsageRow("0", 10), UsageRow("50", 20), "cpu  0 0 0 8\ncpu0 0 0 0 1\n"}),
              Gives(kContainerUsage, 5.0));
}

TEST_F(Impossible, EveryLevelOfASummaryIsChecked) {
  const auto none =
      AllOf(Gives(metric::kNodeUsage), Gives(metric::kSystemContainerUsage),
            Gives(metric::kPodUsage), Gives(metric::kPodNodeUtilization),
            Gives(metric::kContainerNodeUtilization), Withholds(kContainerUsage, "impossible"));
  EXPECT_THAT(Of({SummaryWith(5, 1, 1)}, {.nodes = FourCoreNode()}), none);
  EXPECT_THAT(Of({SummaryWith(9000, 1, 1)}), AllOf(none, Gives(metric::kNodeTime, 1.0)));

  const Options gated{.feature_gates = {"receiver.kubeletstats.cpuUsageScrapeBased"},
                      .nodes = FourCoreNode()};
  EXPECT_THAT(Of({SummaryWith(1, 0, 0), SummaryWith(1, 14, 2)}, gated), none);
  // Times that differ by 2 s may be nearly 3 s apart.
  EXPECT_THAT(Of({SummaryWith(1, 0, 0), SummaryWith(1, 11, 2)}, gated),
              Gives(kContainerUsage, 5.5));
}

TEST_F(Impossible, ThrottlingThatLeapsGetsAReason) {
  EXPECT_THAT(Of({kFourCores + CappedRows(0, 0, 0, 10), CappedRows(10, 90'000, 80'000, 20)}),
              AllOf(Withholds(metric::kThrottledRatio, "fit in the interval"),
                    Withholds(metric::kThrottledTime, "4 cores"), Gives(kContainerUsage, 1.0)));
}

TEST_F(Impossible, TrafficThatLeapsGetsAReason) {
  EXPECT_THAT(Of({ReceivedRow("1", 1, "eth0"), ReceivedRow("1.8e19", 11, "eth0")}),
              Withholds(metric::kReceiveBytes, "any interface"));
  EXPECT_THAT(Of({CpuRow("network_transmit_errors_total", "1", 1),
                  CpuRow("network_transmit_errors_total", "1e13", 11)}),
              Withholds(metric::kTransmitErrors, "any interface"));
}

TEST_F(Impossible, StealThatLeapsGetsAReason) {
  const auto with = [&](std::int64_t steal) {
    return Of({TwoCpuStat(0) + Ending(0, 0), TwoCpuStat(750, steal) + Ending(10, 10)});
  };
  EXPECT_THAT(with(500), Gives(metric::kStealRatio, 0.25));
  EXPECT_THAT(with(500'000), Withholds(metric::kStealRatio, "impossible"));
  EXPECT_THAT(Of({TwoCpuStat(0), TwoCpuStat(750, 1'844'674'407'370)}),
              Withholds(metric::kStealRatio, "impossible"));
}

}  // namespace
}  // namespace whelk::rates
