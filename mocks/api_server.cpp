#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/api_server.hpp>
#include <whelk/mocks/objects.hpp>
#include <whelk/mocks/selector.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

// /api/v1[/namespaces/NS]/RESOURCE[/NAME[/SUBRESOURCE[/REST]]]
struct Route {
  std::string ns{};
  std::string resource{};
  std::string name{};
  std::string subresource{};
  std::string rest{};
};

Route RouteOf(const Request& request) {
  constexpr std::string_view kCore = "/api/v1/";
  if (!request.path.starts_with(kCore)) return {};
  std::vector<std::string> parts = Split(request.path.substr(kCore.size()), '/');
  const bool namespaced = parts.size() > 2 && parts[0] == "namespaces";
  if (!namespaced) parts.insert(parts.begin(), 2, "");
  parts.resize(std::max<std::size_t>(parts.size(), 5));
  return {parts[1], parts[2], parts[3], parts[4], Join(std::span(parts).subspan(5), "/")};
}

std::string Decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view hex = text.substr(at + 1, 2);
    unsigned char byte = 0;
    if (text[at] == '%' &&
        std::from_chars(hex.begin(), hex.end(), byte, 16).ptr == hex.begin() + 2) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

// `reason` is such as "NotFound", and may be empty.
Response Failure(int code, std::string_view reason, std::string_view message) {
  return {code, StatusJson(code, reason, message) + "\n"};
}

Response Missing(const Route& route) {
  return Failure(404, "NotFound", fmt::format("{} \"{}\" not found", route.resource, route.name));
}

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
    return items.empty() ? Missing(route) : Response{.body = items[0] + "\n"};
  const StringMap kinds = {{"nodes", "Node"}, {"pods", "Pod"}, {"events", "Event"}};
  return {.body =
              fmt::format(R"({{"kind":"{}List","apiVersion":"v1","metadata":{{}},"items":[{}]}})"
                          "\n",
                          kinds.at(route.resource), Join(items, ","))};
}

Response ServeProxy(const Cluster& cluster, const Request& request, const Route& route, Time time) {
  const Node* node = cluster.FindNode(route.name);
  if (node == nullptr) return Missing(route);
  if (node->addresses.empty()) {
    return Failure(500, "", "no preferred addresses found; known addresses: []");
  }
  // A real server refuses all of 127/8. The rest is left for nodes that a real client is shown.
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
  if (pod == nullptr) return Missing(route);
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

// What RBAC answers a user who may do nothing.
Response Forbid(const Request& request) {
  const Route route = RouteOf(request);
  if (route.resource.empty()) {
    return Failure(403, "Forbidden",
                   fmt::format(R"(forbidden: User "test" cannot get path "{}")", request.path));
  }
  return Failure(
      403, "Forbidden",
      fmt::format(
          R"({}{} is forbidden: User "test" cannot {} resource "{}{}" in API group "" {})",
          route.resource, route.name.empty() ? "" : " \"" + route.name + "\"",
          route.name.empty() ? "list" : "get", route.resource,
          route.subresource.empty() ? "" : "/" + route.subresource,
          route.ns.empty() ? "at the cluster scope" : "in the namespace \"" + route.ns + "\""));
}

// What the server answers when the kubelet's port is closed.
Response KubeletRefused(const Cluster& cluster, const Request& request) {
  const Route route = RouteOf(request);
  const Pod* pod = cluster.FindPod(route.ns, route.name);
  std::string host = pod == nullptr ? route.name : pod->node;
  if (const Node* node = cluster.FindNode(host); node != nullptr && !node->addresses.empty()) {
    host = node->addresses[0];
  }
  host = (Contains(host, ":") ? "[" + host + "]" : host) + ":10250";
  const std::string refused = fmt::format("dial tcp {}: connect: connection refused", host);
  if (pod == nullptr) {
    return Failure(503, "ServiceUnavailable", "error trying to reach service: " + refused);
  }
  return Failure(500, "",
                 fmt::format(R"(Get "https://{}/containerLogs/{}/{}/{}": {})", host, pod->ns,
                             pod->name, Lookup(request.query, "container"), refused));
}

}  // namespace

Request ParseTarget(std::string_view target) {
  const std::size_t mark = target.find('?');
  Request request{.path = Decoded(target.substr(0, mark))};
  if (mark == std::string_view::npos) return request;
  for (const std::string& pair : Split(ReplaceAll(target.substr(mark + 1), "+", " "), '&')) {
    const std::size_t equals = pair.find('=');
    request.query[Decoded(pair.substr(0, equals))] =
        equals == std::string::npos ? "" : Decoded(pair.substr(equals + 1));
  }
  return request;
}

Response Serve(const Cluster& cluster, const Request& request, Time time) {
  const std::string& path = request.path;
  if (path == "/healthz" || path == "/livez" || path == "/readyz") return {.body = "ok"};
  if (path.starts_with("/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/")) {
    return Missing({.resource = "leases.coordination.k8s.io", .name = Split(path, '/').back()});
  }
  const Route route = RouteOf(request);
  if (route.resource != "nodes" && route.resource != "pods" && route.resource != "events") {
    const bool real = path.starts_with("/api") || path == "/metrics" || path == "/version";
    return real ? Unmodelled(request) : NoSuchPath();
  }
  if (route.subresource.empty()) return ServeObjects(cluster, request, route);
  if (!HasKubelet(request)) return NoSuchPath();
  return route.resource == "nodes" ? ServeProxy(cluster, request, route, time)
                                   : ServeLog(cluster, request, route);
}

bool HasKubelet(const Request& request) {
  const Route route = RouteOf(request);
  return (route.resource == "nodes" && route.subresource == "proxy") ||
         (route.resource == "pods" && route.subresource == "log");
}

Response ServeWithFault(const Cluster& cluster, const Request& request, KubectlFault fault,
                        Time time) {
  const Route route = RouteOf(request);
  switch (fault) {
    case KubectlFault::kUnauthorized:
      return Failure(401, "Unauthorized", "Unauthorized");
    case KubectlFault::kForbidden:
      return Forbid(request);
    case KubectlFault::kNotFound:
      return {404, "no such page"};
    case KubectlFault::kUnavailable:
      return {503, "out of order"};
    case KubectlFault::kInternalError:
      if (route.subresource != "log") return {500, "out of order"};
      return Failure(500, "InternalError", "Internal error occurred: out of order");
    case KubectlFault::kEmpty:
      if (route.resource.empty() || HasKubelet(request)) return {};
      return Serve(Cluster(), request, time);
    default:
      break;
  }
  Response response = Serve(cluster, request, time);
  const bool down = fault == KubectlFault::kKubeletDown && HasKubelet(request);
  return down && response.code == 200 ? KubeletRefused(cluster, request) : response;
}

}  // namespace whelk::mocks::internal
