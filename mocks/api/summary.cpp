// Generates a model node's /stats/summary, with the CPU figures of the node, its pods and
// containers.
#include <cmath>
#include <cstdint>
#include <utility>

#include <nlohmann/json.hpp>

#include <whelk/mocks/api/fields.hpp>
#include <whelk/mocks/api/identity.hpp>
#include <whelk/mocks/api/usage.hpp>
#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks {
namespace {

// A CPU counter at the time of a sample and a second before it, in nanoseconds.
struct CpuReading {
  std::int64_t now = 0;
  std::int64_t before = 0;

  CpuReading& operator+=(const CpuReading& other) {
    now += other.now;
    before += other.before;
    return *this;
  }
};

CpuReading ReadCounter(Time time, const std::function<double(Time)>& seconds_at) {
  return {std::llround(seconds_at(time) * 1e9),
          std::llround(seconds_at(time - std::chrono::seconds(1)) * 1e9)};
}

// Adds to `subject` the members that a node, a pod and a container all have.
nlohmann::json WithCpu(nlohmann::json subject, const CpuReading& cpu, Time time) {
  subject["startTime"] = internal::Timestamp(kBoot);
  subject["cpu"] = {{"time", internal::Timestamp(time)},
                    {"usageNanoCores", cpu.now - cpu.before},
                    {"usageCoreNanoSeconds", cpu.now}};
  return subject;
}

// Adds the pod to `pods`. Returns its usage.
CpuReading AddPodStats(nlohmann::json& pods, const Pod& pod, Time time) {
  CpuReading whole = ReadCounter(time, [](Time) { return internal::kPauseSeconds; });
  nlohmann::json stats = {{"containers", nlohmann::json::array()}};
  stats["podRef"] = {{"name", pod.name}, {"namespace", pod.ns}, {"uid", internal::PodUid(pod)}};
  for (const Container& container : internal::RunningContainers(pod)) {
    const CpuReading cpu =
        ReadCounter(time, [&](Time at) { return internal::CpuSeconds(container, at); });
    stats["containers"].push_back(WithCpu({{"name", container.name}}, cpu, time));
    whole += cpu;
  }
  pods.push_back(WithCpu(std::move(stats), whole, time));
  return whole;
}

}  // namespace

std::string SummaryText(const Cluster& cluster, const Node& node, Time time) {
  // Times are printed in whole seconds, so only a sample on a whole second gives the model's rate.
  time = std::chrono::floor<std::chrono::seconds>(internal::LastRefresh(node, time));
  nlohmann::json summary;
  summary["pods"] = nlohmann::json::array();
  CpuReading whole = ReadCounter(time, internal::DaemonSeconds);
  for (const Pod& pod : cluster.pods()) {
    if (pod.node == node.name && pod.phase == "Running") {
      whole += AddPodStats(summary["pods"], pod, time);
    }
  }
  summary["node"] = WithCpu({{"nodeName", node.name}}, whole, time);
  return summary.dump(1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace whelk::mocks
