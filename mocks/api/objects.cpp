#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include <whelk/mocks/api/identity.hpp>
#include <whelk/mocks/api/objects.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

std::string Serialized(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string Quantity(double cores) {
  const auto thousandths = std::llround(cores * 1000);
  return thousandths % 1000 == 0 ? std::to_string(thousandths / 1000)
                                 : fmt::format("{}m", thousandths);
}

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

Object NodeObject(const Node& node) {
  json object = BaseObject("Node", node.name, node.labels);
  object["spec"] = json::object();
  json& status = object["status"];
  for (const std::string& address : node.addresses) {
    status["addresses"].push_back({{"type", "InternalIP"}, {"address", address}});
  }
  status["addresses"].push_back({{"type", "Hostname"}, {"address", node.name}});
  status["capacity"]["cpu"] = status["allocatable"]["cpu"] = Quantity(node.cpus);
  status["capacity"]["memory"] = status["allocatable"]["memory"] = "16Gi";
  status["conditions"] = ReadyCondition(node.ready);
  status["conditions"][0]["lastHeartbeatTime"] = Timestamp(kBoot);
  status["nodeInfo"] = {{"kubeletVersion", "v1.34.3"},
                        {"osImage", "Talos (v1.12.6)"},
                        {"kernelVersion", "6.18.0-talos"},
                        {"containerRuntimeVersion", "containerd://2.1.6"}};
  return {
      Serialized(object),
      node.labels,
      {{"metadata.name", node.name}, {"metadata.namespace", ""}, {"spec.unschedulable", "false"}}};
}

json ContainerSpec(const Container& container) {
  json spec = {{"name", container.name}, {"image", ImageOf(container.name)}};
  json& resources = spec["resources"] = json::object();
  if (container.limit) resources["limits"]["cpu"] = Quantity(*container.limit);
  // The API server makes a missing request equal to the limit.
  if (const auto request = container.request ? container.request : container.limit) {
    resources["requests"]["cpu"] = Quantity(*request);
  }
  if (container.init) spec["restartPolicy"] = "Always";
  return spec;
}

json ContainerStatus(const Pod& pod, const Container& container) {
  json status = {{"name", container.name},
                 {"ready", pod.phase == "Running"},
                 {"restartCount", container.previous_log ? 1 : 0}};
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

Object PodObject(const Pod& pod) {
  json object = BaseObject("Pod", pod.name, pod.labels);
  object["metadata"]["namespace"] = pod.ns;
  object["metadata"]["uid"] = PodUid(pod);
  if (!pod.annotations.empty()) object["metadata"]["annotations"] = pod.annotations;
  json& spec = object["spec"];
  json& status = object["status"];
  status = {{"phase", pod.phase}, {"qosClass", IsBurstable(pod) ? "Burstable" : "BestEffort"}};
  for (const Container& container : pod.AllContainers()) {
    spec[container.init ? "initContainers" : "containers"].push_back(ContainerSpec(container));
    if (pod.node.empty()) continue;
    status[container.init ? "initContainerStatuses" : "containerStatuses"].push_back(
        ContainerStatus(pod, container));
  }
  if (!pod.node.empty()) {
    spec["nodeName"] = pod.node;
    status["conditions"] = ReadyCondition(pod.phase == "Running");
  }
  return {Serialized(object),
          pod.labels,
          {{"metadata.name", pod.name},
           {"metadata.namespace", pod.ns},
           {"spec.nodeName", pod.node},
           {"status.phase", pod.phase}}};
}

Object EventObject(const Pod& pod, const Event& event, std::size_t number) {
  const std::string name = fmt::format("{}.{:016x}", pod.name, number);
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
  return {Serialized(object),
          {},
          {{"metadata.name", name},
           {"metadata.namespace", pod.ns},
           {"involvedObject.kind", "Pod"},
           {"involvedObject.name", pod.name},
           {"involvedObject.namespace", pod.ns},
           {"involvedObject.uid", PodUid(pod)},
           {"reason", event.reason},
           {"type", event.type}}};
}

}  // namespace

std::string Timestamp(Time time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch();
  return fmt::format("{:%FT%TZ}", fmt::gmtime(seconds.count()));
}

std::vector<Object> ObjectsOf(const Cluster& cluster, std::string_view resource) {
  std::vector<Object> objects;
  if (resource == "nodes") {
    for (const Node& node : cluster.nodes()) objects.push_back(NodeObject(node));
  }
  for (const Pod& pod : cluster.pods()) {
    if (resource == "pods") objects.push_back(PodObject(pod));
    for (std::size_t at = 0; resource == "events" && at < pod.events.size(); ++at) {
      objects.push_back(EventObject(pod, pod.events[at], at));
    }
  }
  std::ranges::sort(objects, {}, [](const Object& object) {
    return std::tie(object.fields.at("metadata.namespace"), object.fields.at("metadata.name"));
  });
  return objects;
}

StringMap SelectableFields(std::string_view resource) {
  if (resource == "nodes") return NodeObject({}).fields;
  return (resource == "pods" ? PodObject({}) : EventObject({}, {}, 0)).fields;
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
