// Tests the rates that are computed from pairs of cAdvisor scrapes.
#include "../captures.hpp"

namespace whelk::rates {
namespace {

using ContainerRates = Captures;
using metric::kContainerUsage;
using ::testing::AllOf;
using ::testing::IsEmpty;

TEST_F(ContainerRates, CappedContainerHasEveryFigure) {
  const Rates results = Of({CappedRows(100, 1000, 10, 10), CappedRows(130, 1200, 60, 30)});
  EXPECT_THAT(results, AllOf(Gives(kContainerUsage, 1.5), Gives(metric::kThrottledRatio, 0.25),
                             Gives(metric::kThrottledTime, 0.25), Gives(metric::kLimit, 2.0),
                             Gives(metric::kLimitRatio, 0.75)));
  EXPECT_EQ(results.rates.at(0).subject, (Subject{"", "n", "p", "c"}));
  EXPECT_THAT(ReasonsIn(results), IsEmpty());
}

TEST_F(ContainerRates, UncappedContainerHasOnlyUsage) {
  const Rates results = Of({UsageRow("1", 1), UsageRow("2", 3)});
  EXPECT_EQ(results.rates.size(), 1);
  EXPECT_THAT(ReasonsIn(results), IsEmpty());
}

TEST_F(ContainerRates, TimestampsWinOverStamps) {
  const Rate rate =
      Of({UsageRow("0", 10) + Ending(10, 11), UsageRow("10", 30) + Ending(22, 23)}).rates.at(0);
  EXPECT_EQ(rate.value, 0.5);
  EXPECT_EQ(rate.interval, 20);
  EXPECT_FALSE(rate.bounds);
}

TEST_F(ContainerRates, StampsBoundEachFigureThatDependsOnThem) {
  const Rates results = Of(
      {CappedRows(0, 0, 0, 0) + Ending(100, 102), CappedRows(30, 200, 50, 0) + Ending(113, 119)});
  std::string bounds;
  for (const Rate& rate : results.rates) {
    bounds += rate.bounds ? fmt::format("{}..{} ", rate.bounds->low, rate.bounds->high) : "none ";
  }
  EXPECT_THAT(results, Gives(kContainerUsage, 2.0));
  EXPECT_EQ(bounds, "1.5..3 none 0.25..0.5 none 0.75..1.5 ");
}

TEST_F(ContainerRates, WithoutAnIntervalOnlyTheThrottledRatioIsKnown) {
  const auto only_ratio =
      AllOf(Withholds(kContainerUsage, "interval is unknown"), Gives(metric::kThrottledRatio, 0.5));
  const std::string first = CappedRows(0, 0, 0, 0);
  const std::string second = CappedRows(1, 10, 5, 0);
  EXPECT_THAT(Of({first, second}), only_ratio);
  EXPECT_THAT(Of({first + Ending(100, 101), second + Ending(102, 103)}), only_ratio);
  EXPECT_THAT(Of({first + Ending(100, 90), second + Ending(120, 121)}), only_ratio);
}

TEST_F(ContainerRates, SameSampleTwiceIsNoRateButIdlenessIsZero) {
  EXPECT_THAT(Of({CappedRows(1, 1, 1, 5), CappedRows(1, 1, 1, 5)}).rates, IsEmpty());
  EXPECT_THAT(Of({UsageRow("1", 5), UsageRow("2", 5)}), Withholds(kContainerUsage, "same sample"));
  EXPECT_THAT(Of({UsageRow("1", 0) + Ending(1, 1), UsageRow("1", 0) + Ending(20, 20)}),
              Withholds(kContainerUsage, "same sample"));
  EXPECT_THAT(Of({CappedRows(1, 1, 1, 5), CappedRows(1, 1, 1, 25)}),
              AllOf(Gives(kContainerUsage, 0.0), Withholds(metric::kThrottledRatio, "no CFS")));
}

TEST_F(ContainerRates, PodPauseAndMonitorRowsAreLeftOut) {
  const auto scrape = [](int n) {
    std::string rows = UsageRow(std::to_string(n), n, R"(id="/pod/crio-c.scope")");
    for (const char* labels :
         {R"(container="",id="/pod")", R"(container="",id="/pod/pause",name="pause")",
          R"(container="POD",id="/pod/docker")", R"(container="c",id="/pod/crio-conmon-c.scope")",
          R"(container="c",id="/pod/crio-c.scope/container")"}) {
      rows +=
          fmt::format(R"(container_cpu_usage_seconds_total{{{},namespace="n",pod="p"}} {} {}000)"
                      "\n",
                      labels, 7 * n, n);
    }
    return rows;
  };
  EXPECT_THAT(Of({scrape(1), scrape(2)}), Gives(kContainerUsage, 1.0));
}

TEST_F(ContainerRates, OtherSpellingsOfTheLabelsAreRead) {
  const auto subject = [&](std::string_view labels) {
    const std::string row = fmt::format("container_cpu_usage_seconds_total{{{}}} ", labels);
    return Of({row + "1 1000\n", row + "2 2000\n"}).rates.at(0).subject;
  };
  EXPECT_EQ(subject(R"(container_name="c",namespace="n",pod_name="p")"),
            (Subject{"", "n", "p", "c"}));
  EXPECT_EQ(subject(R"(container_label_io_kubernetes_container_name="c",name="k8s_c")"),
            (Subject{.container = "c"}));
  EXPECT_EQ(subject(R"(id="/docker/1",name="web")"), (Subject{.container = "web"}));
}

TEST_F(ContainerRates, RowsForEachCpuAreAdded) {
  const auto on = [](std::string_view cpu, std::string_view value, int second) {
    return UsageRow(value, second, fmt::format(R"(cpu="{}",id="/c")", cpu));
  };
  const std::string one = on("cpu00", "1", 1);
  const std::string two = on("cpu00", "2", 2) + on("cpu01", "3", 2);
  EXPECT_THAT(Of({one, two}), Gives(kContainerUsage, 4.0));
  EXPECT_THAT(Of({one + on("total", "1", 1), two + on("total", "5", 2)}),
              Gives(kContainerUsage, 4.0));
  EXPECT_THAT(Of({two, on("cpu00", "9", 3)}), Withholds(kContainerUsage, "lost the row"));
}

TEST_F(ContainerRates, RestartGivesAReason) {
  const std::string first = UsageRow("5", 1);
  const std::string fresh = UsageRow("9", 2, R"(id="/pod/new")");
  EXPECT_THAT(Of({first, fresh}), Withholds(kContainerUsage, "new cgroup"));
  EXPECT_THAT(Of({first, UsageRow("5", 2) + fresh}), Withholds(kContainerUsage, "new cgroup"));
  EXPECT_THAT(Of({CappedRows(5, 1, 1, 1), CappedRows(4, 9, 9, 2)}),
              Withholds(metric::kThrottledRatio, "fell"));
  EXPECT_THAT(Of({CappedRows(5, 9, 9, 1), CappedRows(6, 1, 1, 2)}),
              Withholds(kContainerUsage, "fell"));
}

TEST_F(ContainerRates, OfTwoCgroupsTheRunningOneCounts) {
  const auto both = [](const char* dead, const char* live, int second) {
    return UsageRow(dead, second, R"(id="/pod/old")") + UsageRow(live, second);
  };
  EXPECT_THAT(Of({both("90", "1", 1), both("90", "2", 3)}), Gives(kContainerUsage, 0.5));
  EXPECT_THAT(Of({both("90", "1", 1), UsageRow("2", 3)}), Gives(kContainerUsage, 0.5));
  EXPECT_THAT(Of({both("90", "1", 1), both("91", "2", 3)}), Withholds(kContainerUsage, "several"));
}

TEST_F(ContainerRates, LingeringCgroupIsNotTakenForItsSuccessor) {
  const auto both = [](const char* dead, int second) {
    return UsageRow(dead, second, R"(id="/old")") +
           CpuRow("start_time_seconds", "1", 0, R"(id="/old")") + UsageRow("1", 1) +
           CpuRow("start_time_seconds", "2", 0);
  };
  EXPECT_THAT(Of({both("90", 1), both("91", 3)}), Withholds(kContainerUsage, "same sample"));
}

TEST_F(ContainerRates, InvalidRowsGiveAReason) {
  const std::string first = UsageRow("1", 5);
  EXPECT_THAT(Of({first, UsageRow("NaN", 6)}), Withholds(kContainerUsage, "NaN"));
  EXPECT_THAT(Of({first, UsageRow("+Inf", 6)}), Withholds(kContainerUsage, "infinite"));
  EXPECT_THAT(Of({UsageRow("-1", 4), first}), Withholds(kContainerUsage, "negative"));
  EXPECT_THAT(Of({first, UsageRow("2", 4)}), Withholds(kContainerUsage, "oldest first"));
  EXPECT_THAT(Of({first, UsageRow("2", 6) + UsageRow("3", 7)}),
              Withholds(kContainerUsage, "twice"));
  EXPECT_THAT(Of({CappedRows(1, 1, 1, 1), CappedRows(2, 2, 9, 2)}),
              Withholds(metric::kThrottledRatio, "contradict"));
}

TEST_F(ContainerRates, ContainerInOnlyOneReadingGivesAReason) {
  const std::string none = "container_scrape_error 0\n";
  EXPECT_THAT(Of({none, UsageRow("1", 1), none}),
              AllOf(Explains("/p/c : it is missing from the earlier"), Explains("from the later")));
  EXPECT_THAT(Of({none, none}), Explains("no CPU rows"));
  EXPECT_THAT(Of({none, "container_scrape_error 1\n"}), Explains("container_scrape_error"));
}

TEST_F(ContainerRates, ChangedLimitGivesNoRatio) {
  EXPECT_THAT(Of({CappedRows(0, 0, 0, 1), CappedRows(1, 9, 0, 2, 50'000)}),
              AllOf(Gives(metric::kLimit, 0.5), Withholds(metric::kLimitRatio, "not the same")));
}

TEST_F(ContainerRates, NetworkIsThePodsAndOfItsDefaultInterface) {
  const auto scrape = [](int n, const char* first, const char* second) {
    return ReceivedRow(std::to_string(10 * n), n, first) +
           ReceivedRow(std::to_string(99 * n), n, second);
  };
  const Rates results = Of({scrape(1, "eth0", "tap0"), scrape(2, "eth0", "tap0")});
  EXPECT_THAT(results, Gives(metric::kReceiveBytes, 10.0));
  EXPECT_EQ(results.rates.at(0).subject, (Subject{"", "n", "p", ""}));
  EXPECT_THAT(Of({scrape(1, "ens3", "cni0"), scrape(2, "ens3", "cni0")}),
              Withholds(metric::kReceiveBytes, "several interfaces"));
}

TEST_F(ContainerRates, BridgedGuestsTrafficIsOnTheRenamedInterface) {
  const auto scrape = [](int n) {
    return ReceivedRow("0", n, "eth0") + ReceivedRow(std::to_string(10 * n), n, "eth0-nic") +
           ReceivedRow(std::to_string(n), n, "k6t-eth0") +
           ReceivedRow(std::to_string(3 * n), n, "tap0") +
           CpuRow("network_transmit_bytes_total", "0", n, R"(id="/pod/pause",interface="eth0")");
  };
  EXPECT_THAT(Of({scrape(1), scrape(2)}),
              AllOf(Gives(metric::kReceiveBytes, 10.0), Gives(metric::kTransmitBytes)));
  EXPECT_THAT(Of({ReceivedRow("5", 1, "eth0"), scrape(2)}),
              Withholds(metric::kReceiveBytes, "lost the row"));
}

TEST_F(ContainerRates, MasqueradedGuestsTrafficIsOnEth0) {
  const auto scrape = [](int n) {
    return ReceivedRow(std::to_string(10 * n), n, "eth0") + ReceivedRow("0", n, "k6t-eth0-nic");
  };
  EXPECT_THAT(Of({scrape(1), scrape(2)}), Gives(metric::kReceiveBytes, 10.0));
}

TEST_F(ContainerRates, UnusedEth0BesideABusyInterfaceIsNoRateOfZero) {
  const auto scrape = [](int n, int other) {
    return ReceivedRow("0", n, "eth0") + ReceivedRow(std::to_string(other * n), n, "net1");
  };
  EXPECT_THAT(Of({scrape(1, 9), scrape(2, 9)}), Withholds(metric::kReceiveBytes, "never carried"));
  EXPECT_THAT(Of({scrape(1, 0), scrape(2, 0)}), Gives(metric::kReceiveBytes, 0.0));
}

TEST_F(ContainerRates, SharedNetworkCountsOnceAndOutlivesARestart) {
  const auto scrape = [](int n, const char* application) {
    return ReceivedRow(std::to_string(n), n, "eth0") +
           ReceivedRow(std::to_string(n), n, "eth0", application);
  };
  EXPECT_THAT(Of({scrape(1, "/pod/a"), scrape(2, "/pod/a"), scrape(3, "/pod/b")}),
              Gives(metric::kReceiveBytes, 1.0, 1.0));
}

TEST_F(ContainerRates, EachNetworkFamilyHasItsMetric) {
  for (const std::string direction : {"receive_", "transmit_"}) {
    for (const std::string what : {"bytes", "packets", "packets_dropped", "errors"}) {
      const std::string family = "network_" + direction + what + "_total";
      EXPECT_EQ(Of({CpuRow(family, "1", 1), CpuRow(family, "2", 2)}).rates.at(0).metric,
                "k8s.pod.network." + direction + ReplaceAll(what, "packets_", ""));
    }
  }
}

TEST_F(ContainerRates, CountersOf64BitsAreExact) {
  EXPECT_THAT(Of({ReceivedRow("18446744073709551612", 1, "ens3"),
                  ReceivedRow("18446744073709551615", 2, "ens3")}),
              Gives(metric::kReceiveBytes, 3.0));
}

}  // namespace
}  // namespace whelk::rates
