#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <whelk/mocks/cluster.hpp>
#include <whelk/support/error.hpp>

namespace whelk::mocks {
namespace {

double CheckedRate(double per_second) {
  if (!std::isfinite(per_second) || per_second < 0) {
    throw Error(fmt::format("a counter cannot grow by {} per second: give 0 or more", per_second));
  }
  return per_second;
}

double CheckedCores(double cores) {
  if (!std::isfinite(cores) || cores <= 0) {
    throw Error(fmt::format(
        "{} cores is not a valid limit or request: give more than 0, or omit it", cores));
  }
  return cores;
}

// Assigns to a member, and returns its object for chaining.
template <typename Object, typename Member, typename Value>
Object& Chain(Object* object, Member& member, Value&& value) {
  member = std::forward<Value>(value);
  return *object;
}

}  // namespace

Rate::Rate(double per_second) : steps_{{kBoot, CheckedRate(per_second)}} {}

Rate& Rate::From(Duration offset, double per_second) {
  return Chain(this, steps_[std::max(kBoot, kEpoch + offset)], CheckedRate(per_second));
}

double Rate::Total(Time time, const std::function<double(double)>& shape) const {
  double total = 0;
  for (const auto& [start, rate] : steps_) {
    if (start >= time) continue;
    total += (shape ? shape(rate) : rate) * std::chrono::duration<double>(time - start).count();
    time = start;
  }
  return total;
}

Container& Container::Cpu(Rate cores) { return Chain(this, cpu, std::move(cores)); }
Container& Container::Limit(double cores) { return Chain(this, limit, CheckedCores(cores)); }
Container& Container::Request(double cores) { return Chain(this, request, CheckedCores(cores)); }
Container& Container::Log(std::string text) { return Chain(this, log, std::move(text)); }
Container& Container::PreviousLog(std::string text) {
  return Chain(this, previous_log, std::move(text));
}

Pod& Pod::Label(const std::string& key, std::string value) {
  return Chain(this, labels[key], std::move(value));
}
Pod& Pod::Annotation(const std::string& key, std::string value) {
  return Chain(this, annotations[key], std::move(value));
}
Pod& Pod::Phase(std::string value) { return Chain(this, phase, std::move(value)); }
Pod& Pod::Receive(Traffic traffic) { return Chain(this, receive, std::move(traffic)); }
Pod& Pod::Transmit(Traffic traffic) { return Chain(this, transmit, std::move(traffic)); }
Pod& Pod::BridgeBinding() { return Chain(this, bridge_binding, true); }

Pod& Pod::AddEvent(Event event) {
  events.push_back(std::move(event));
  return *this;
}

Container& Pod::AddContainer(std::string container_name) {
  if (std::ranges::count(containers, container_name, &Container::name) > 0) {
    throw Error(fmt::format("pod {} already has a container named {}", name, container_name));
  }
  return containers.emplace_back(Container{.name = std::move(container_name)});
}

Container& Pod::AddInitContainer(std::string container_name) {
  Container& container = AddContainer(std::move(container_name));
  container.init = true;
  return container;
}

std::vector<Container> Pod::AllContainers() const {
  std::vector<Container> all(containers.begin(), containers.end());
  if (std::ranges::all_of(all, &Container::init)) all.push_back({.name = "main"});
  return all;
}

Node& Node::Label(const std::string& key, std::string value) {
  return Chain(this, labels[key], std::move(value));
}
Node& Node::Cpus(int count) {
  if (count < 1) throw Error(fmt::format("node {} needs at least one CPU, not {}", name, count));
  return Chain(this, cpus, count);
}
Node& Node::Ready(bool value) { return Chain(this, ready, value); }
Node& Node::User(Rate share) { return Chain(this, user, std::move(share)); }
Node& Node::System(Rate share) { return Chain(this, system, std::move(share)); }
Node& Node::Guest(Rate share) { return Chain(this, guest, std::move(share)); }
Node& Node::Steal(Rate share) { return Chain(this, steal, std::move(share)); }
Node& Node::Dmesg(std::string text) { return Chain(this, dmesg, std::move(text)); }
Node& Node::File(const std::string& path, std::string content) {
  return Chain(this, files[path], std::move(content));
}
Node& Node::RefreshEvery(Duration interval) { return Chain(this, refresh, interval); }

Node& Node::ExtraMetrics(std::string_view lines) {
  extra_metrics += lines;
  return *this;
}

Node& Cluster::AddNode(std::string name, std::vector<std::string> addresses) {
  if (FindNode(name) != nullptr) throw Error("the cluster already has a node named " + name);
  Node& node = nodes_.emplace_back(Node{.name = name, .addresses = std::move(addresses)});
  return node.Label("kubernetes.io/hostname", std::move(name));
}

Pod& Cluster::AddPod(std::string ns, std::string name, std::string node) {
  if (FindPod(ns, name) != nullptr) {
    throw Error(fmt::format("namespace {} already has a pod named {}", ns, name));
  }
  const char* phase = node.empty() ? "Pending" : "Running";
  return pods_.emplace_back(
      Pod{.ns = std::move(ns), .name = std::move(name), .node = std::move(node), .phase = phase});
}

const Node* Cluster::FindNode(std::string_view name) const {
  const auto found = std::ranges::find(nodes_, name, &Node::name);
  return found == nodes_.end() ? nullptr : &*found;
}

const Pod* Cluster::FindPod(std::string_view ns, std::string_view name) const {
  const auto found =
      std::ranges::find_if(pods_, [&](const Pod& pod) { return pod.ns == ns && pod.name == name; });
  return found == pods_.end() ? nullptr : &*found;
}

}  // namespace whelk::mocks
