#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/mocks/api/event_groups.hpp>
#include <whelk/mocks/api/fields.hpp>
#include <whelk/mocks/api/identity.hpp>
#include <whelk/mocks/api/objects.hpp>
#include <whelk/mocks/manifest/manifest.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

json BaseObject(const char* kind, const std::string& name, const StringMap& labels) {
  json object = {{"apiVersion", "v1"}, {"kind", kind}};
  object["metadata"] = {{"name", name}, {"creationTimestamp", Timestamp(kBoot)}};
  if (!labels.empty()) object["metadata"]["labels"] = labels;
  return object;
}

json ReadyCondition(bool ready) {
  return json::array({{{"type", "Ready"},
                       {"status", ready ? "True" : "False"},
                       {"lastTransitionTime", Timestamp(kBoot)}}});
}

json NodeObject(const Node& node) {
  json object = BaseObject("Node", node.name, node.labels);
  object["spec"] = json::object();
  json& status = object["status"];
  for (const std::string& address : node.addresses) {
    status["addresses"].push_back({{"type", "InternalIP"}, {"address", address}});
  }
  status["addresses"].push_back({{"type", "Hostname"}, {"address", node.name}});
  status["capacity"]["cpu"] = status["allocatable"]["cpu"] = CpuQuantity(node.cpus);
  status["capacity"]["memory"] = status["allocatable"]["memory"] = "16Gi";
  status["conditions"] = ReadyCondition(node.ready);
  status["conditions"][0]["lastHeartbeatTime"] = Timestamp(kBoot);
  status["nodeInfo"] = {{"kubeletVersion", "v1.34.3"},
                        {"osImage", "Talos (v1.12.6)"},
                        {"kernelVersion", "6.18.0-talos"},
                        {"containerRuntimeVersion", "containerd://2.1.6"}};
  return object;
}

json ContainerSpec(const Pod& pod, const Container& container) {
  json spec = {{"name", container.name}, {"image", ImageOf(pod, container.name)}};
  json& resources = spec["resources"] = json::object();
  if (container.limit) resources["limits"]["cpu"] = CpuQuantity(*container.limit);
  // The API server makes a missing request equal to the limit.
  if (const auto request = container.request ? container.request : container.limit) {
    resources["requests"]["cpu"] = CpuQuantity(*request);
  }
  if (container.init) spec["restartPolicy"] = "Always";
  return spec;
}

json ContainerStatus(const Pod& pod, const Container& container) {
  json status = {{"name", container.name},
                 {"ready", pod.phase == "Running"},
                 {"restartCount", container.previous_log ? 1 : 0}};
  if (container.init) status["started"] = pod.phase == "Running";
  json& state = status["state"];
  if (pod.phase == "Pending") {
    state["waiting"]["reason"] = "PodInitializing";
    return status;
  }
  status["containerID"] = "containerd://" + ContainerId(pod, container.name);
  if (pod.phase == "Running") {
    state["running"]["startedAt"] = Timestamp(kBoot);
  } else {
    const bool succeeded = pod.phase == "Succeeded";
    state["terminated"] = {{"reason", succeeded ? "Completed" : "Error"},
                           {"exitCode", succeeded ? 0 : 1},
                           {"startedAt", Timestamp(kBoot)},
                           {"finishedAt", Timestamp(kBoot)}};
  }
  return status;
}

json PodObject(const Pod& pod) {
  json object = BaseObject("Pod", pod.name, pod.labels);
  object["metadata"]["namespace"] = pod.ns;
  object["metadata"]["uid"] = PodUid(pod);
  if (!pod.annotations.empty()) object["metadata"]["annotations"] = pod.annotations;
  json& spec = object["spec"];
  json& status = object["status"];
  status = {{"phase", pod.phase}, {"qosClass", QosClass(pod)}};
  for (const Container& container : pod.AllContainers()) {
    spec[container.init ? "initContainers" : "containers"].push_back(ContainerSpec(pod, container));
    if (pod.node.empty()) continue;
    status[container.init ? "initContainerStatuses" : "containerStatuses"].push_back(
        ContainerStatus(pod, container));
  }
  if (!pod.node.empty()) {
    spec["nodeName"] = pod.node;
    status["conditions"] = ReadyCondition(pod.phase == "Running");
  }
  return object;
}

json EventObject(const Pod& pod, const Event& event, const std::string& name) {
  json object = BaseObject("Event", name, {});
  object["metadata"]["namespace"] = pod.ns;
  object["metadata"]["creationTimestamp"] = Timestamp(event.time);
  object["firstTimestamp"] = object["lastTimestamp"] = Timestamp(event.time);
  object["involvedObject"] = {
      {"kind", "Pod"}, {"name", pod.name}, {"namespace", pod.ns}, {"uid", PodUid(pod)}};
  object["count"] = 1;
  object["message"] = event.message;
  object["reason"] = event.reason;
  object["type"] = event.type;
  return object;
}

bool NamespaceExists(const Cluster& cluster, std::string_view name) {
  return IsOneOf(name, "default kube-node-lease kube-public kube-system") ||
         std::ranges::count(cluster.pods(), name, &Pod::ns) > 0 ||
         std::ranges::count(Catalog::Of(cluster).objects, name, &Manifest::ns) > 0;
}

// Collects the objects that have a namespace and a name.
class Listing {
 public:
  Listing(std::string_view ns, std::string_view name) : ns_(ns), name_(name) {}

  // `make` is called if there is no manifest. The first object with a name is kept.
  void Add(const std::string& ns, const std::string& name, const ManifestPtr& manifest,
           const std::function<json()>& make = {}) {
    if ((!ns_.empty() && ns != ns_) || (!name_.empty() && name != name_)) return;
    sorted_.emplace(ns + "/" + name, manifest ? Object(manifest, &manifest->content)
                                              : std::make_shared<const json>(make()));
  }

  std::vector<Object> Objects() const {
    std::vector<Object> objects;
    objects.reserve(sorted_.size());
    for (const auto& entry : sorted_) objects.push_back(entry.second);
    return objects;
  }

 private:
  std::string_view ns_;
  std::string_view name_;
  std::map<std::string, Object> sorted_;
};

}  // namespace

std::vector<Object> ObjectsOf(const Cluster& cluster, const ResourceType& type, std::string_view ns,
                              std::string_view name) {
  Listing listing(ns, name);
  const std::vector<ManifestPtr>& objects = Catalog::Of(cluster).objects;
  for (const ManifestPtr& object : objects) {
    if (object->kind == type.kind && object->group == type.group)
      listing.Add(object->ns, object->name, object);
  }
  if (type.custom) return listing.Objects();
  if (type.kind == "Node") {
    for (const Node& node : cluster.nodes()) {
      listing.Add("", node.name, node.manifest, [&] { return NodeObject(node); });
    }
  } else if (type.kind == "Pod") {
    for (const Pod& pod : cluster.pods()) {
      listing.Add(pod.ns, pod.name, pod.manifest, [&] { return PodObject(pod); });
    }
  } else if (type.kind == "Event") {
    for (const ManifestPtr& event : objects) {
      if (event->kind != "Event" || event->group != (type.group.empty() ? kEventsGroup : ""))
        continue;
      listing.Add(event->ns, event->name, nullptr,
                  [&] { return EventIn(type.group, event->content); });
    }
    for (const Pod& pod : cluster.pods()) {
      for (std::size_t at = 0; at < pod.events.size(); ++at) {
        const std::string own = fmt::format("{}.{:016x}", pod.name, at);
        listing.Add(pod.ns, own, nullptr,
                    [&] { return EventIn(type.group, EventObject(pod, pod.events[at], own)); });
      }
    }
  } else if (type.kind == "Namespace" && !name.empty() && NamespaceExists(cluster, name)) {
    listing.Add("", std::string(name), nullptr, [&] {
      json object = BaseObject("Namespace", std::string(name), {});
      object["status"]["phase"] = "Active";
      return object;
    });
  }
  return listing.Objects();
}

std::string StatusJson(int code, std::string_view reason, std::string_view message) {
  return Serialized({{"apiVersion", "v1"},
                     {"kind", "Status"},
                     {"status", "Failure"},
                     {"code", code},
                     {"reason", reason},
                     {"message", message}});
}

}  // namespace whelk::mocks::internal
