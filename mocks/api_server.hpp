// The API server of a model cluster: from a GET request to its response, with no client in it.
#pragma once

#include <string>
#include <string_view>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

struct Request {
  std::string path{};
  StringMap query{};
};

// With any code but 200, the body is a Status object.
struct Response {
  int code = 200;
  std::string body{};
};

// The code for what a real server has and the model does not.
inline constexpr int kNotImplemented = 501;

// From "/api/v1/pods?labelSelector=a%3Db".
Request ParseTarget(std::string_view target);

Response Serve(const Cluster& cluster, const Request& request, Time time);

// What RBAC answers a user who may do nothing.
Response Forbid(const Request& request);

// What the server answers when the kubelet's port is closed, for a request that HasKubelet.
Response KubeletRefused(const Cluster& cluster, const Request& request);

// Whether the server passes the request on to a kubelet.
bool HasKubelet(const Request& request);

// `reason` is such as "NotFound", and may be empty.
Response Failure(int code, std::string_view reason, std::string_view message);

}  // namespace whelk::mocks::internal
