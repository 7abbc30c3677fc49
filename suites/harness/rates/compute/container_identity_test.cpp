// Tests which rows of two cAdvisor scrapes are matched as the same container.
#include "../captures.hpp"

namespace whelk::rates {
namespace {

using ContainerIdentity = Captures;
using metric::kContainerUsage;
using ::testing::AllOf;
using ::testing::IsEmpty;

std::string UsageAt(const std::string& path, int usage, int second, int start = 1) {
  const std::string labels = fmt::format(R"(id="{}")", path);
  return UsageRow(std::to_string(usage), second, labels) +
         CpuRow("start_time_seconds", std::to_string(start), 0, labels);
}

constexpr auto kPlainPath = "/kubepods/pod1/c0ffee";
constexpr auto kNestedPath = "/docker/ab12/kubepods/pod1/c0ffee";

TEST_F(ContainerIdentity, ContainerUnderTwoPathsHasOneRate) {
  const std::string id(64, 'e');
  const std::vector<std::pair<std::string, std::string>> paths = {
      {kPlainPath, kNestedPath},
      {"/kubepods/pod1/" + id, "/system.slice/kubepods-pod1.slice:cri-containerd:" + id}};
  for (const auto& [one, other] : paths) {
    const Rates results = Of({UsageAt(one, 100, 10) + UsageAt(other, 101, 12),
                              UsageAt(one, 110, 30) + UsageAt(other, 111, 32)});
    EXPECT_THAT(results, Gives(kContainerUsage, 0.5)) << other;
    EXPECT_THAT(ReasonsIn(results), IsEmpty());
  }
}

TEST_F(ContainerIdentity, PathThatIsStaleOrEmptyGivesWayToTheOther) {
  for (const auto& [live, dead] :
       {std::pair(kPlainPath, kNestedPath), std::pair(kNestedPath, kPlainPath)}) {
    const auto beside = [&, path = live](const std::string& first, const std::string& second) {
      return Of({UsageAt(path, 100, 10) + first, UsageAt(path, 110, 30) + second});
    };
    EXPECT_THAT(beside(UsageAt(dead, 100, 10, 2), UsageAt(dead, 100, 10, 2)),
                Gives(kContainerUsage, 0.5));
    EXPECT_THAT(beside(UsageAt(dead, 0, 11), UsageAt(dead, 0, 31)), Gives(kContainerUsage, 0.5));
    EXPECT_THAT(beside("", UsageAt(dead, 110, 30, 2)), Gives(kContainerUsage, 0.5));
    EXPECT_THAT(beside(UsageAt(dead, 100, 10), UsageAt(dead, 1, 31)),
                Withholds(kContainerUsage, "fell"));
  }
}

TEST_F(ContainerIdentity, ContainerMayChangeItsPathBetweenTheReadings) {
  EXPECT_THAT(Of({UsageAt(kPlainPath, 100, 10), UsageAt(kNestedPath, 110, 30)}),
              Gives(kContainerUsage, 0.5));
}

TEST_F(ContainerIdentity, RestartUnderTwoPathsIsStillARestart) {
  EXPECT_THAT(Of({UsageAt(kPlainPath, 1, 10) + UsageAt(kNestedPath, 1, 10),
                  UsageAt("/kubepods/pod1/new", 9, 30, 20) +
                      UsageAt("/docker/ab12/kubepods/pod1/new", 9, 30, 20)}),
              Withholds(kContainerUsage, "new cgroup"));
}

TEST_F(ContainerIdentity, StartTimeThatMovesIsNoRestart) {
  const std::string first = UsageAt(kPlainPath, 100, 10);
  EXPECT_THAT(Of({first, UsageAt(kPlainPath, 110, 30, 20)}), Gives(kContainerUsage, 0.5));
  EXPECT_THAT(Of({first, UsageAt(kPlainPath, 5, 30, 20)}), Withholds(kContainerUsage, "fell"));
}

TEST_F(ContainerIdentity, WithoutAnIdTheStartTimeShowsARestart) {
  EXPECT_THAT(Of({UsageAt("", 1, 10), UsageAt("", 9, 30, 20)}),
              Withholds(kContainerUsage, "start time changed"));
}

TEST_F(ContainerIdentity, DeadContainerWhoseStartTimeMovedIsNotTakenForTheRunningOne) {
  const auto scrape = [](int usage, int second, int dead_start) {
    return UsageAt(kPlainPath, usage, second, 5) + UsageAt("/old", 90, second, dead_start);
  };
  EXPECT_THAT(Of({scrape(100, 10, 1), scrape(110, 30, 20)}), Gives(kContainerUsage, 0.5));
  EXPECT_THAT(Of({scrape(100, 10, 9), scrape(110, 30, 9)}),
              AllOf(Gives(kContainerUsage), Explains("several cgroups")));
}

}  // namespace
}  // namespace whelk::rates
