#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/api/api_route.hpp>
#include <whelk/mocks/api/objects.hpp>
#include <whelk/mocks/api/selector.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

Response NoSuchPath() {
  return Failure(404, "NotFound", "the server could not find the requested resource");
}

Response BadRequest(std::string_view message) { return Failure(400, "BadRequest", message); }

Response Unmodelled(const Request& request) {
  return Failure(kNotImplemented, "", "the path " + request.path);
}

Response ServeObjects(const Cluster& cluster, const Request& request, const Route& route) {
  Selector labels;
  Selector fields;
  try {
    labels = ParseLabelSelector(Lookup(request.query, "labelSelector"));
    fields = ParseFieldSelector(Lookup(request.query, "fieldSelector"));
  } catch (const Error& error) {
    return BadRequest(error.what());
  }
  for (const Requirement& field : fields) {
    if (!SelectableFields(route.resource).contains(field.key)) {
      return BadRequest("field label not supported: " + field.key);
    }
  }
  if (!route.ns.empty()) fields.push_back({"metadata.namespace", {route.ns}});
  if (!route.name.empty()) fields.push_back({"metadata.name", {route.name}});

  std::vector<std::string> items;
  for (const Object& object : ObjectsOf(cluster, route.resource)) {
    if (Selects(labels, object.labels) && Selects(fields, object.fields)) {
      items.push_back(object.json);
    }
  }
  if (!route.name.empty())
    return items.empty() ? NotFoundResponse(route) : Response{.body = items[0] + "\n"};
  const StringMap kinds = {{"nodes", "Node"}, {"pods", "Pod"}, {"events", "Event"}};
  return {.body =
              fmt::format(R"({{"kind":"{}List","apiVersion":"v1","metadata":{{}},"items":[{}]}})"
                          "\n",
                          kinds.at(route.resource), Join(items, ","))};
}

Response ServeProxy(const Cluster& cluster, const Request& request, const Route& route, Time time) {
  const Node* node = cluster.FindNode(route.name);
  if (node == nullptr) return NotFoundResponse(route);
  if (node->addresses.empty()) {
    return Failure(500, "", "no preferred addresses found; known addresses: []");
  }
  // A real server refuses all of 127/8. The model allows the rest, for tests with a real client.
  if (node->addresses[0] == "127.0.0.1" || node->addresses[0] == "::1") {
    return BadRequest("address not allowed");
  }
  if (route.rest == "metrics/cadvisor") return {.body = CadvisorText(cluster, *node, time)};
  if (route.rest == "stats/summary") return {.body = SummaryText(cluster, *node, time)};
  if (route.rest == "healthz") return {.body = "ok"};
  const bool known =
      IsOneOf(route.rest, "configz logs metrics metrics/probes metrics/resource pods");
  return known ? Unmodelled(request) : NoSuchPath();
}

std::string_view LastLogLines(std::string_view log, std::size_t count) {
  std::size_t start = log.size();
  for (; count > 0 && start > 0; --count) start = start < 2 ? 0 : log.rfind('\n', start - 2) + 1;
  return log.substr(start);
}

Response ServeLog(const Cluster& cluster, const Request& request, const Route& route) {
  const Pod* pod = cluster.FindPod(route.ns, route.name);
  if (pod == nullptr) return NotFoundResponse(route);
  const std::vector<Container> containers = pod->AllContainers();
  const std::string name = Lookup(request.query, "container", containers[0].name);
  const auto container = std::ranges::find(containers, name, &Container::name);
  if (container == containers.end()) {
    return BadRequest(fmt::format("container {} is not valid for pod {}", name, pod->name));
  }
  if (pod->node.empty()) return {};
  const std::string subject = fmt::format(R"(container "{}" in pod "{}")", name, pod->name);
  const bool previous = Lookup(request.query, "previous") == "true";
  if (previous && !container->previous_log) {
    return BadRequest("previous terminated " + subject + " not found");
  }
  if (!previous && pod->phase == "Pending") {
    return BadRequest(subject + " is waiting to start: PodInitializing");
  }
  const auto limit = [&](std::string_view key) {
    return ParseNumber<std::size_t>(Lookup(request.query, key)).value_or(std::string::npos);
  };
  const std::string& log = previous ? *container->previous_log : container->log;
  return {.body =
              std::string(LastLogLines(log, limit("tailLines")).substr(0, limit("limitBytes")))};
}

}  // namespace

Response Serve(const Cluster& cluster, const Request& request, Time time) {
  const std::string& path = request.path;
  if (path == "/healthz" || path == "/livez" || path == "/readyz") return {.body = "ok"};
  const Route route = RouteOf(request);
  if (path.starts_with("/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/")) {
    return NotFoundResponse(route);
  }
  if (!route.group.empty() || !IsOneOf(route.resource, "nodes pods events")) {
    const bool real = path.starts_with("/api") || path == "/metrics" || path == "/version";
    return real ? Unmodelled(request) : NoSuchPath();
  }
  if (route.subresource.empty()) return ServeObjects(cluster, request, route);
  if (IsOneOf(route.subresource, "attach exec portforward status")) return Unmodelled(request);
  if (!HasKubelet(request)) return NoSuchPath();
  return route.resource == "nodes" ? ServeProxy(cluster, request, route, time)
                                   : ServeLog(cluster, request, route);
}

bool HasKubelet(const Request& request) {
  const Route route = RouteOf(request);
  return (route.resource == "nodes" && route.subresource == "proxy") ||
         (route.resource == "pods" && IsOneOf(route.subresource, "exec log"));
}

}  // namespace whelk::mocks::internal
