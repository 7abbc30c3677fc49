// Generates a model node's /metrics/cadvisor, with the same rows and formatting as a real kubelet.
#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <whelk/mocks/api/fields.hpp>
#include <whelk/mocks/api/identity.hpp>
#include <whelk/mocks/api/usage.hpp>
#include <whelk/mocks/cluster.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks {
namespace {

constexpr double kPeriodsPerSecond = 10;
constexpr double kPeriodMicroseconds = 1e6 / kPeriodsPerSecond;

// Formats as Go's %g does with the fewest digits, which uses an exponent from one million.
std::string MetricValue(double value) {
  if (value < 1e6) return fmt::format("{}", value);
  for (int digits = 0;; ++digits) {
    std::string text = fmt::format("{:.{}e}", value, digits);
    if (digits == 16 || ParseNumber<double>(text) == value) return text;
  }
}

double ToMicroseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

std::string LabelText(const StringMap& labels) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : labels) {
    const std::string escaped =
        ReplaceAll(ReplaceAll(ReplaceAll(value, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
    pairs.push_back(fmt::format("{}=\"{}\"", name, escaped));
  }
  return pairs.empty() ? "" : "{" + Join(pairs, ",") + "}";
}

// Collects rows, and prints them sorted by family and then by labels.
class Exposition {
 public:
  explicit Exposition(Time sampled) : sampled_(sampled) {}

  // AddTimed adds a row with the sample's timestamp, and AddUntimed adds a row without one.
  void AddTimed(const std::string& family, const StringMap& labels, double value) {
    Add(family, labels, value,
        fmt::format(" {}", sampled_.time_since_epoch() / std::chrono::milliseconds(1)));
  }
  void AddUntimed(const std::string& family, const StringMap& labels, double value) {
    Add(family, labels, value, "");
  }

  std::string Text() const {
    std::string text;
    for (const auto& [family, rows] : families_) {
      text += fmt::format("# HELP {0} The model's {1}.\n# TYPE {0} {2}\n", family,
                          ReplaceAll(family, "_", " "),
                          family.ends_with("_total") ? "counter" : "gauge");
      for (const auto& [labels, rest] : rows) text += family + labels + rest;
    }
    return text;
  }

 private:
  void Add(const std::string& family, const StringMap& labels, double value,
           const std::string& stamp) {
    families_[family][LabelText(labels)] = " " + MetricValue(value) + stamp + "\n";
  }

  Time sampled_;
  std::map<std::string, StringMap> families_;
};

// The CPU counters and settings of one cgroup.
struct Cgroup {
  double usage = 0;
  std::optional<double> limit{};
  double request = 0;
  double periods = 0;
  double throttled_periods = 0;
  double throttled_seconds = 0;
};

Cgroup CgroupOf(const Container& container, Time time) {
  const double limit = container.limit.value_or(HUGE_VAL);
  const auto total = [&](const auto& shape) { return container.cpu.Total(time, shape); };
  return {
      .usage = internal::CpuSeconds(container, time),
      .limit = container.limit,
      .request = container.request.value_or(container.limit.value_or(0)),
      // The kernel counts a period only if the cgroup had something to run in it.
      .periods = total([](double asked) { return asked > 0 ? kPeriodsPerSecond : 0; }),
      .throttled_periods =
          total([&](double asked) { return asked > limit ? kPeriodsPerSecond : 0; }),
      .throttled_seconds = total([&](double asked) { return std::max(asked - limit, 0.0); }),
  };
}

StringMap WithLabel(StringMap labels, const std::string& name, std::string value) {
  labels[name] = std::move(value);
  return labels;
}

void AddCgroup(Exposition& out, const StringMap& labels, const Cgroup& cgroup) {
  if (ToMicroseconds(cgroup.usage) > 0) {
    out.AddTimed("container_cpu_usage_seconds_total", WithLabel(labels, "cpu", "total"),
                 ToMicroseconds(cgroup.usage));
  }
  out.AddTimed("container_cpu_user_seconds_total", labels, ToMicroseconds(cgroup.usage * 0.75));
  out.AddTimed("container_cpu_system_seconds_total", labels, ToMicroseconds(cgroup.usage * 0.25));
  out.AddTimed("container_cpu_load_average_10s", labels, 0);
  out.AddTimed("container_memory_working_set_bytes", labels, 52'428'800);
  out.AddUntimed("container_spec_cpu_period", labels, kPeriodMicroseconds);
  out.AddUntimed("container_spec_cpu_shares", labels,
                 std::max(2.0, std::floor(cgroup.request * 1024)));
  out.AddUntimed("container_start_time_seconds", labels,
                 std::chrono::duration<double>(kBoot.time_since_epoch()).count());
  if (!cgroup.limit) return;
  out.AddUntimed("container_spec_cpu_quota", labels,
                 std::round(*cgroup.limit * kPeriodMicroseconds));
  out.AddTimed("container_cpu_cfs_periods_total", labels, std::round(cgroup.periods));
  out.AddTimed("container_cpu_cfs_throttled_periods_total", labels,
               std::round(cgroup.throttled_periods));
  out.AddTimed("container_cpu_cfs_throttled_seconds_total", labels,
               ToMicroseconds(cgroup.throttled_seconds));
}

void AddInterface(Exposition& out, const StringMap& labels, const std::string& name,
                  const Traffic& receive, const Traffic& transmit, Time time) {
  const auto add = [&](std::string_view what, Rate Traffic::* rate) {
    const StringMap own = WithLabel(labels, "interface", name);
    out.AddTimed(fmt::format("container_network_receive_{}_total", what), own,
                 std::round((receive.*rate).Total(time)));
    out.AddTimed(fmt::format("container_network_transmit_{}_total", what), own,
                 std::round((transmit.*rate).Total(time)));
  };
  add("bytes", &Traffic::bytes);
  add("packets", &Traffic::packets);
  add("packets_dropped", &Traffic::dropped);
  add("errors", &Traffic::errors);
}

void AddPodNetwork(Exposition& out, const StringMap& labels, const Pod& pod, Time time) {
  if (!pod.bridge_binding)
    return AddInterface(out, labels, "eth0", pod.receive, pod.transmit, time);
  AddInterface(out, labels, "eth0", {}, {}, time);
  AddInterface(out, labels, "eth0-nic", pod.receive, pod.transmit, time);
  // A bridge's own counters leave out the packets that it only forwards.
  AddInterface(out, labels, "k6t-eth0", {}, {}, time);
  AddInterface(out, labels, "tap0", pod.transmit, pod.receive, time);
}

StringMap CgroupLabels(const std::string& id, const Pod& pod = {}) {
  return {{"container", ""},     {"id", id},       {"image", ""}, {"name", ""},
          {"namespace", pod.ns}, {"pod", pod.name}};
}

// Adds the rows of a pod's cgroup, its pause container and its containers. Returns the pod's usage.
double AddPodRows(Exposition& out, const Pod& pod, Time time) {
  const std::string qos = Lowercase(internal::QosClass(pod));
  const std::string id =
      fmt::format("/kubepods/{}pod{}", qos == "guaranteed" ? "" : qos + "/", internal::PodUid(pod));
  const auto child = [&](const std::string& container) {
    const std::string name = internal::ContainerId(pod, container);
    StringMap labels = CgroupLabels(id + "/" + name, pod);
    labels["container"] = container;
    labels["image"] = internal::ImageOf(pod, container);
    labels["name"] = name;
    return labels;
  };
  AddCgroup(out, child(""), {.usage = internal::kPauseSeconds});
  AddPodNetwork(out, child(""), pod, time);

  // A pod has a quota only if all its containers do. The containers reach their quotas first, so
  // the pod itself is never throttled.
  Cgroup whole{.usage = internal::kPauseSeconds, .limit = 0};
  for (const Container& container : internal::RunningContainers(pod)) {
    const Cgroup cgroup = CgroupOf(container, time);
    AddCgroup(out, child(container.name), cgroup);
    whole.usage += cgroup.usage;
    whole.request += cgroup.request;
    whole.periods = std::max(whole.periods, cgroup.periods);
    if (whole.limit && cgroup.limit) {
      *whole.limit += *cgroup.limit;
    } else {
      whole.limit.reset();
    }
  }
  if (whole.limit == 0) whole.limit.reset();
  AddCgroup(out, CgroupLabels(id, pod), whole);
  return whole.usage;
}

}  // namespace

std::string CadvisorText(const Cluster& cluster, const Node& node, Time time) {
  time = internal::LastRefresh(node, time);
  Exposition out(time);
  double usage = 0;
  for (const Pod& pod : cluster.pods()) {
    if (pod.node == node.name && pod.phase == "Running") usage += AddPodRows(out, pod, time);
  }
  AddCgroup(out, CgroupLabels("/kubepods"), {.usage = usage});
  AddCgroup(out, CgroupLabels("/"), {.usage = usage + internal::DaemonSeconds(time)});
  const Traffic uplink{.bytes = 125'000, .packets = 100};
  AddInterface(out, CgroupLabels("/"), "eth0", uplink, uplink, time);
  out.AddUntimed("cadvisor_version_info", {{"cadvisorVersion", ""}, {"osVersion", "Talos"}}, 1);
  out.AddUntimed("container_scrape_error", {}, 0);
  out.AddUntimed("machine_cpu_cores", {{"machine_id", internal::HexOf(node.name + "/", 32)}},
                 node.cpus);
  out.AddUntimed("machine_scrape_error", {}, 0);
  return out.Text() + node.extra_metrics;
}

}  // namespace whelk::mocks
