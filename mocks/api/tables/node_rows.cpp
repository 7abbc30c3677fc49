// The table rows of nodes, and of the pods and events on them.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <whelk/mocks/api/event_groups.hpp>
#include <whelk/mocks/api/tables/row_source.hpp>
#include <whelk/support/kubernetes/api_values.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

struct Restarts {
  void Add(const json& status) {
    count += NumberAt(status, "restartCount");
    latest = std::max(latest, ParseTimestamp(TextAt(status, "lastState.terminated.finishedAt")));
  }

  std::int64_t count = 0;
  std::optional<Time> latest{};
};

// What the statuses of a pod's containers add up to.
class PodSummary {
 public:
  explicit PodSummary(const json& pod)
      : pod_(pod), reason_(TextAt(pod, "status.reason", PhaseOf(pod))) {
    if (TextAt(ConditionOf(pod, "PodScheduled"), "reason") == "SchedulingGated") {
      reason_ = "SchedulingGated";
    }
    if (ReadInitContainers() || ConditionHolds(pod, "Initialized")) ReadContainers();
  }

  std::string Ready() const {
    const auto sidecars = std::ranges::count_if(ItemsAt(pod_, "spec.initContainers"), IsSidecar);
    return fmt::format("{}/{}", ready_, std::ssize(ItemsAt(pod_, "spec.containers")) + sidecars);
  }

  std::string Status() const {
    if (!Has(pod_, "metadata.deletionTimestamp")) return reason_;
    if (TextAt(pod_, "status.reason") == "NodeLost") return "Unknown";
    return IsOneOf(TextAt(pod_, "status.phase"), "Succeeded Failed") ? reason_ : "Terminating";
  }

  std::string RestartsText(Time now) const {
    if (restarts_.count == 0 || !restarts_.latest) return std::to_string(restarts_.count);
    return fmt::format("{} ({} ago)", restarts_.count, HumanDuration(now - *restarts_.latest));
  }

 private:
  static bool IsSidecar(const json& spec) { return TextAt(spec, "restartPolicy") == "Always"; }

  static std::string EndOf(const json& terminated) {
    const std::int64_t signal = NumberAt(terminated, "signal");
    return TextAt(terminated, "reason",
                  signal != 0 ? fmt::format("Signal:{}", signal)
                              : fmt::format("ExitCode:{}", NumberAt(terminated, "exitCode")));
  }

  // Returns whether they have all finished or, for sidecars, started.
  bool ReadInitContainers() {
    std::size_t done = 0;
    for (const json& status : ItemsAt(pod_, "status.initContainerStatuses")) {
      const bool sidecar =
          IsSidecar(ItemWith(pod_, "spec.initContainers", "name", TextAt(status, "name")));
      restarts_.Add(status);
      if (sidecar) sidecar_restarts_.Add(status);
      const json& terminated = At(status, "state.terminated");
      const bool succeeded = !terminated.is_null() && NumberAt(terminated, "exitCode") == 0;
      if (succeeded || (sidecar && IsTrueAt(status, "started"))) {
        ready_ += !succeeded && IsTrueAt(status, "ready") ? 1 : 0;
        ++done;
        continue;
      }
      std::string cause =
          terminated.is_null() ? TextAt(status, "state.waiting.reason") : EndOf(terminated);
      if (cause.empty() || cause == "PodInitializing") {
        cause = fmt::format("{}/{}", done, ItemsAt(pod_, "spec.initContainers").size());
      }
      reason_ = "Init:" + cause;
      return false;
    }
    return true;
  }

  void ReadContainers() {
    restarts_ = sidecar_restarts_;
    bool running = false;
    const std::span<const json> statuses = ItemsAt(pod_, "status.containerStatuses");
    for (std::size_t left = statuses.size(); left > 0; --left) {
      const json& status = statuses[left - 1];
      restarts_.Add(status);
      if (const std::string waiting = TextAt(status, "state.waiting.reason"); !waiting.empty()) {
        reason_ = waiting;
      } else if (const json& terminated = At(status, "state.terminated"); !terminated.is_null()) {
        reason_ = EndOf(terminated);
      } else if (IsTrueAt(status, "ready") && Has(status, "state.running")) {
        running = true;
        ++ready_;
      }
    }
    if (reason_ == "Completed" && running)
      reason_ = ConditionHolds(pod_, "Ready") ? "Running" : "NotReady";
  }

  const json& pod_;
  std::string reason_;
  int ready_ = 0;
  Restarts restarts_;
  Restarts sidecar_restarts_;
};

Cells PodRow(const RowSource& pod) {
  const PodSummary summary(pod.object);
  const Texts gates = pod.Each("spec.readinessGates", "conditionType");
  const auto open = std::ranges::count_if(
      gates, [&](const std::string& gate) { return ConditionHolds(pod.object, gate); });
  const Texts addresses = pod.Each("status.podIPs", "ip");
  return {pod.NameCell(),
          {"READY", summary.Ready()},
          {"STATUS", summary.Status()},
          {"RESTARTS", summary.RestartsText(pod.now)},
          pod.AgeCell(),
          {"IP", pod.Text("status.podIP", addresses.empty() ? kAbsent : addresses[0]), true},
          {"NODE", pod.Text("spec.nodeName", kAbsent), true},
          {"NOMINATED NODE", pod.Text("status.nominatedNodeName", kAbsent), true},
          {"READINESS GATES", gates.empty() ? kAbsent : fmt::format("{}/{}", open, gates.size()),
           true}};
}

Cells NodeRow(const RowSource& node) {
  std::string status = ConditionHolds(node.object, "Ready") ? "Ready" : "NotReady";
  if (ConditionOf(node.object, "Ready").is_null()) status = "Unknown";
  if (IsTrueAt(node.object, "spec.unschedulable")) status += ",SchedulingDisabled";
  const auto address = [&](std::string_view type) {
    return TextAt(ItemWith(node.object, "status.addresses", "type", type), "address", kAbsent);
  };
  return {node.NameCell(),
          {"STATUS", status},
          {"ROLES", Roles(node.object)},
          node.AgeCell(),
          {"VERSION", node.Text("status.nodeInfo.kubeletVersion")},
          {"INTERNAL-IP", address("InternalIP"), true},
          {"EXTERNAL-IP", address("ExternalIP"), true},
          {"OS-IMAGE", node.Text("status.nodeInfo.osImage", "<unknown>"), true},
          {"KERNEL-VERSION", node.Text("status.nodeInfo.kernelVersion", "<unknown>"), true},
          {"CONTAINER-RUNTIME", node.Text("status.nodeInfo.containerRuntimeVersion", "<unknown>"),
           true}};
}

Cells EventRow(const RowSource& row) {
  const json core = EventIn("", row.object);
  const RowSource event{core, row.now};
  const std::string first = event.Text("firstTimestamp", event.Text("eventTime"));
  const std::string last =
      event.Text("series.lastObservedTime", event.Text("lastTimestamp", first));
  const std::string name = event.Text("involvedObject.name");
  const std::string host = event.Text("source.host", event.Text("reportingInstance"));
  const std::int64_t count = std::max<std::int64_t>(NumberAt(event.object, "count"), 1);
  return {
      {"LAST SEEN", Age(last, event.now)},
      {"TYPE", event.Text("type")},
      {"REASON", event.Text("reason")},
      {"OBJECT", Lowercase(event.Text("involvedObject.kind")) + (name.empty() ? "" : "/" + name)},
      {"SUBOBJECT", event.Text("involvedObject.fieldPath"), true},
      {"SOURCE",
       event.Text("source.component", event.Text("reportingComponent")) +
           (host.empty() ? "" : ", " + host),
       true},
      {"MESSAGE", std::string(Trim(event.Text("message")))},
      {"FIRST SEEN", Age(first, event.now), true},
      {"COUNT", event.Text("series.count", std::to_string(count)), true},
      {"NAME", event.Text("metadata.name"), true}};
}

}  // namespace

std::string Roles(const json& node) {
  constexpr std::string_view kPrefix = "node-role.kubernetes.io/";
  std::set<std::string> roles;
  for (const auto& [key, value] : MapAt(node, "metadata.labels")) {
    if (key.starts_with(kPrefix)) roles.insert(key.substr(kPrefix.size()));
    if (key == "kubernetes.io/role") roles.insert(value);
  }
  roles.erase("");
  return Listed({roles.begin(), roles.end()});
}

RowMakers NodeRows() { return {{"nodes", NodeRow}, {"pods", PodRow}, {"events", EventRow}}; }

}  // namespace whelk::mocks::internal
