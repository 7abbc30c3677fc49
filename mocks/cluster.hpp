// A model Kubernetes cluster whose counters grow with the virtual clock.
//
//   Cluster cluster;
//   cluster.AddNode("srv1", {"192.0.2.11", "2001:db8::11"}).Steal(0.2);
//   Pod& pod = cluster.AddPod("tenant-test", "virt-launcher-a", "srv1").Label("app", "vm");
//   pod.AddContainer("compute").Cpu(2).Limit(1);
//   pod.AddInitContainer("guest-console-log").Log("booting\n");
//
// Setters return their object, for chaining. References stay valid as long as the cluster does.
#pragma once

#include <chrono>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/sandbox/call.hpp>

namespace whelk::mocks {
namespace internal {
struct Catalog;
struct Manifest;
}  // namespace internal

// The time at which every node and pod started, and at which every counter was zero.
inline constexpr Time kBoot = kEpoch - std::chrono::seconds(1000);

using StringMap = std::map<std::string, std::string, std::less<>>;

// How much a counter grows per second: a constant, or steps such as Rate(0).From(10s, 1).
class Rate {
 public:
  Rate(double per_second = 0);

  // Changes the rate from kEpoch + `offset` onwards. Throws an Error for a negative rate.
  Rate& From(Duration offset, double per_second);

  // Returns the counter's value at `time`. If given, `shape` transforms each step's rate first.
  double Total(Time time, const std::function<double(double)>& shape = {}) const;

 private:
  std::map<Time, double, std::greater<>> steps_;  // The latest step comes first.
};

struct Container {
  // Sets the CPU demand in cores. The container is throttled while its demand exceeds its limit.
  Container& Cpu(Rate cores);
  // These take cores. A container without a limit has no quota and no CFS counters.
  Container& Limit(double cores);
  Container& Request(double cores);
  // These set what `kubectl logs` prints, without and with --previous.
  Container& Log(std::string text);
  Container& PreviousLog(std::string text);

  std::string name{};
  bool init = false;
  Rate cpu{0.25};
  std::optional<double> limit{};
  std::optional<double> request{};
  std::string log{};
  std::optional<std::string> previous_log{};
  // Whether each line of both logs starts with its time, as `kubectl logs --timestamps` prints it.
  // Otherwise --timestamps shows kEpoch, and --since keeps every line.
  bool timestamps = false;
};

// The traffic in one direction of a pod's link to its node.
struct Traffic {
  Rate bytes{};
  Rate packets{};
  Rate dropped{};
  Rate errors{};
};

struct Event {
  std::string reason{};
  std::string message{};
  std::string type = "Normal";
  Time time = kBoot;
};

struct Pod {
  Pod& Label(const std::string& key, std::string value);
  Pod& Annotation(const std::string& key, std::string value);
  // The default phase is Running, or Pending without a node. Only a running pod has cAdvisor rows.
  Pod& Phase(std::string value);
  Pod& Receive(Traffic traffic);
  Pod& Transmit(Traffic traffic);
  // Makes the pod a KubeVirt guest with the bridge binding: eth0 is a dummy, the traffic is on
  // eth0-nic, and tap0 has the same traffic with the directions swapped.
  Pod& BridgeBinding();
  Pod& AddEvent(Event event);

  // A pod that is given no container has one named "main". An init container keeps running, as
  // a sidecar does.
  Container& AddContainer(std::string container_name);
  Container& AddInitContainer(std::string container_name);
  std::vector<Container> AllContainers() const;

  std::string ns{};
  std::string name{};
  std::string node{};
  std::string phase{};
  StringMap labels{};
  StringMap annotations{};
  Traffic receive{.bytes = 2000, .packets = 20};
  Traffic transmit{.bytes = 1000, .packets = 10};
  std::deque<Container> containers{};
  std::vector<Event> events{};
  bool bridge_binding = false;
  // What the API serves, if the pod was loaded.
  std::shared_ptr<const internal::Manifest> manifest{};
};

struct Node {
  Node& Label(const std::string& key, std::string value);
  Node& Cpus(int count);
  Node& Ready(bool value);

  // These set shares of each CPU's time, from 0 to 1. The remainder is idle. /proc/stat also counts
  // guest time as user time.
  Node& User(Rate share);
  Node& System(Rate share);
  Node& Guest(Rate share);
  Node& Steal(Rate share);

  // Sets what `talosctl dmesg` prints. Each line is prefixed with the node's address.
  Node& Dmesg(std::string text);
  // Sets a file for `talosctl read`. /proc/stat is generated from the shares unless it is set here.
  Node& File(const std::string& path, std::string content);

  // Appends text verbatim to the node's cAdvisor metrics.
  Node& ExtraMetrics(std::string_view lines);
  // Makes cAdvisor sample at this interval, counted from kEpoch.
  // Zero means a new sample at each read.
  Node& RefreshEvery(Duration interval);

  std::string name{};
  // The node's InternalIP addresses.
  std::vector<std::string> addresses{};
  StringMap labels{};
  int cpus = 4;
  bool ready = true;
  Rate user{0.1};
  Rate system{0.05};
  Rate guest{0.25};
  Rate steal{0.01};
  std::string dmesg = "kern:  notice: [2025-12-31T23:43:20Z]: Linux version 6.18.0-talos\n";
  StringMap files{};
  std::string extra_metrics{};
  Duration refresh{};
  // What the API serves, if the node was loaded.
  std::shared_ptr<const internal::Manifest> manifest{};
};

// Names are not validated, so that a test can use unusual ones. A duplicate name throws an Error.
class Cluster {
 public:
  Node& AddNode(std::string name, std::vector<std::string> addresses = {});

  // A pod without a node is unscheduled. The node need not exist.
  Pod& AddPod(std::string ns, std::string name, std::string node = {});

  // Adds the objects of a YAML or JSON manifest, of any type, and applies its NodeModel and
  // PodModel settings. For a bad manifest, throws an Error with the file, the line and the cause,
  // and leaves the cluster as it was. The steps of its rates count from `start`.
  void Load(const std::filesystem::path& file, Time start = kEpoch);

  // These return null if there is no such object.
  const Node* FindNode(std::string_view name) const;
  const Pod* FindPod(std::string_view ns, std::string_view name) const;

  // These are in the order of addition, whereas kubectl sorts by namespace and name.
  const std::deque<Node>& nodes() const { return nodes_; }
  const std::deque<Pod>& pods() const { return pods_; }

 private:
  friend struct internal::Catalog;

  std::deque<Node> nodes_;
  std::deque<Pod> pods_;
  std::shared_ptr<const internal::Catalog> catalog_;
};

// These return the content of the node's /metrics/cadvisor, /stats/summary and /proc/stat at
// `time`.
std::string CadvisorText(const Cluster& cluster, const Node& node, Time time);
std::string SummaryText(const Cluster& cluster, const Node& node, Time time);
std::string ProcStatText(const Node& node, Time time);

}  // namespace whelk::mocks
