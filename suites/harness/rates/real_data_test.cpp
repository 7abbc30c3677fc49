// Tests with captures from real clusters and other projects' fixtures, which are stored elsewhere.
#include <algorithm>
#include <cstdlib>

#include "captures.hpp"

namespace whelk::rates {
namespace {

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class RealData : public Captures {
 protected:
  void SetUp() override {
    if (const char* path = std::getenv("WHELK_SHARED_DATA")) data = path;
    if (!std::filesystem::exists(data / "otel")) {
      GTEST_SKIP() << "no real captures in " << data
                   << "; set WHELK_SHARED_DATA to their directory";
    }
  }

  // Returns the scrape as it would be 20 s later, if each usage row had gained 10 s.
  static std::string Later(const std::string& scrape) {
    std::string later;
    for (const std::string& line : Lines(scrape)) {
      if (!line.starts_with("container_cpu_usage_seconds_total")) continue;
      const std::size_t end = line.rfind('}') + 1;
      const std::vector<std::string> numbers = Split(line.substr(end + 1), ' ');
      later += fmt::format("{} {}", line.substr(0, end), std::stod(numbers[0]) + 10);
      later += numbers.size() > 1 ? fmt::format(" {}\n", std::stoll(numbers[1]) + 20'000) : "\n";
    }
    return later;
  }

  // Returns the number of usage rows that name an application container.
  static std::size_t ApplicationRows(const std::string& scrape) {
    return static_cast<std::size_t>(std::ranges::count_if(Lines(scrape), [](const auto& line) {
      return line.starts_with("container_cpu_usage") && !Contains(line, R"(container="")") &&
             !Contains(line, R"(container="POD")");
    }));
  }

  std::filesystem::path data = "../shared/data";
};

TEST_F(RealData, OpenTelemetryPairGivesOneCoreForEverySubject) {
  const Rates results =
      Calculate({data / "otel/stats-summary.json", data / "otel/stats-summary-second-scrape.json"},
                {.feature_gates = {"receiver.kubeletstats.cpuUsageScrapeBased"}});
  std::vector<double> usages;
  for (const Rate& rate : results.rates) {
    if (rate.metric.ends_with(".usage")) usages.push_back(rate.value);
  }
  EXPECT_THAT(usages, AllOf(SizeIs(22), Each(1.0)));
  EXPECT_THAT(ReasonsIn(results), IsEmpty());
}

TEST_F(RealData, RecentSummaryIsRead) {
  const Rates results = Calculate({data / "nri-kubernetes/stats-summary-1.35.json"});
  EXPECT_THAT(ValuesOf(results, metric::kNodeUsage), SizeIs(1));
  EXPECT_THAT(ValuesOf(results, metric::kPodTime), SizeIs(17));
}

TEST_F(RealData, ContainerdScrapeGivesOneUsageForEachApplication) {
  const std::string scrape = ReadFile(data / "nri-kubernetes/cadvisor-1.35.cpu-net.txt");
  const Rates results =
      Calculate({data / "nri-kubernetes/cadvisor-1.35.full.txt.gz", Write("later", Later(scrape))});
  EXPECT_THAT(ValuesOf(results, metric::kContainerUsage),
              AllOf(SizeIs(ApplicationRows(scrape)), Each(DoubleNear(0.5, 1e-9))));
}

TEST_F(RealData, DockerScrapeAddsItsRowsForEachCpu) {
  const std::string scrape = ReadFile(data / "nri-kubernetes/cadvisor-docker-percpu.cpu-net.txt");
  const std::vector<double> usages = ValuesOf(
      Of({scrape + Ending(0, 0), Later(scrape) + Ending(20, 20)}), metric::kContainerUsage);
  EXPECT_THAT(usages, AllOf(SizeIs(ApplicationRows(scrape) / 2), Each(DoubleNear(1, 1e-9))));
}

TEST_F(RealData, NodeExportersProcStatIsRead) {
  const std::string stat = ReadFile(data / "procstat/node_exporter-stat.txt");
  const std::size_t end = stat.find('\n');
  EXPECT_THAT(Of({"cpu  0 0 0 0 0 0 0 0 0 0" + stat.substr(end), stat}),
              Gives(metric::kUserRatio, 301'854.0 / 9'400'890));
}

}  // namespace
}  // namespace whelk::rates
