// What the path of a request names, and the API server's failures that refer to it.
#pragma once

#include <string>
#include <string_view>

#include <whelk/mocks/api/api_server.hpp>

namespace whelk::mocks::internal {

// /api/v1 or /apis/GROUP/VERSION, then [/namespaces/NS]/RESOURCE[/NAME[/SUBRESOURCE[/REST]]]
struct Route {
  std::string ns{};
  std::string resource{};
  std::string name{};
  std::string subresource{};
  std::string rest{};
  std::string group{};
};

// Empty for a path that names no resource.
Route RouteOf(const Request& request);

// "pods", "deployments.apps".
std::string QualifiedResource(const Route& route);

// `reason` is such as "NotFound", and may be empty.
Response Failure(int code, std::string_view reason, std::string_view message);

// The answer for an object that does not exist.
Response Missing(const Route& route);

}  // namespace whelk::mocks::internal
