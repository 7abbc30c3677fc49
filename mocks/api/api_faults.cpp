// Implements the injected faults that appear as a response from the API server.
#include <fmt/format.h>

#include <whelk/mocks/api/api_route.hpp>
#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/manifest/manifest.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

// Returns RBAC's response to a user who has no permissions.
Response ForbiddenResponse(const Request& request) {
  const Route route = RouteOf(request);
  if (route.resource.empty()) {
    return Failure(403, "Forbidden",
                   fmt::format(R"(forbidden: User "test" cannot get path "{}")", request.path));
  }
  const std::string read_verb = route.name.empty() ? "list" : "get";
  return Failure(
      403, "Forbidden",
      fmt::format(
          R"({}{} is forbidden: User "test" cannot {} resource "{}{}" in API group "{}" {})",
          QualifiedResource(route), route.name.empty() ? "" : " \"" + route.name + "\"",
          request.verb.empty() ? read_verb : request.verb, route.resource,
          route.subresource.empty() ? "" : "/" + route.subresource, route.group,
          route.ns.empty() ? "at the cluster scope" : "in the namespace \"" + route.ns + "\""));
}

// Returns the server's response when the kubelet's port is closed.
Response KubeletRefused(const Cluster& cluster, const Request& request) {
  const Route route = RouteOf(request);
  const Pod* pod = cluster.FindPod(route.ns, route.name);
  std::string host = pod == nullptr ? route.name : pod->node;
  if (const Node* node = cluster.FindNode(host); node != nullptr && !node->addresses.empty()) {
    host = node->addresses[0];
  }
  host = JoinHostPort(host, "10250");
  const std::string refused = fmt::format("dial tcp {}: connect: connection refused", host);
  if (route.subresource == "exec") return Failure(500, "", "error dialing backend: " + refused);
  if (pod == nullptr) {
    return Failure(503, "ServiceUnavailable", "error trying to reach service: " + refused);
  }
  return Failure(500, "",
                 fmt::format(R"(Get "https://{}/containerLogs/{}/{}/{}": {})", host, pod->ns,
                             pod->name, Lookup(request.query, "container"), refused));
}

}  // namespace

Response ServeWithFault(const Cluster& cluster, const Request& request, KubectlFault fault,
                        Time time) {
  const Route route = RouteOf(request);
  switch (fault) {
    case KubectlFault::kUnauthorized:
      return Failure(401, "Unauthorized", "Unauthorized");
    case KubectlFault::kForbidden:
      return ForbiddenResponse(request);
    case KubectlFault::kNotFound:
      return {404, "no such page"};
    case KubectlFault::kUnavailable:
      return {503, "out of order"};
    case KubectlFault::kInternalError:
      if (route.subresource != "log") return {500, "out of order"};
      return Failure(500, "InternalError", "Internal error occurred: out of order");
    case KubectlFault::kEmpty:
      if (route.resource.empty() || HasKubelet(request)) return {};
      // kubectl looks for the namespace of an object that it does not find.
      if (route.resource == "namespaces" && !route.name.empty()) break;
      if (!request.not_modelled) return Serve(Catalog::Emptied(cluster), request, time);
      return route.name.empty() ? Response{.body = R"({"items":[]})"} : NotFoundResponse(route);
    default:
      break;
  }
  Response response = Serve(cluster, request, time);
  if (request.not_modelled && response.code != 200) response = {};
  const bool down = fault == KubectlFault::kKubeletDown && HasKubelet(request);
  return down && response.code == 200 ? KubeletRefused(cluster, request) : response;
}

}  // namespace whelk::mocks::internal
