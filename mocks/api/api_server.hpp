// The API server of a model cluster: from a GET request to its response, with no client in it.
#pragma once

#include <string>
#include <string_view>

#include <whelk/mocks/kubectl.hpp>

namespace whelk::mocks::internal {

struct Request {
  std::string path{};
  StringMap query{};
  // What RBAC calls the request, if it is neither "get" nor "list".
  std::string verb{};
  // Whether it stands for a call that is not modelled, of which only the fault matters.
  bool not_modelled = false;
};

// With any code but 200, the body is a Status object, or text as from a proxy on the way.
struct Response {
  int code = 200;
  std::string body{};
};

// The code for what a real server has and the model does not.
inline constexpr int kNotImplemented = 501;

// From "/api/v1/pods?labelSelector=a%3Db".
Request ParseTarget(std::string_view target);

Response Serve(const Cluster& cluster, const Request& request, Time time);

// As Serve, with the faults that are the server's answer. The rest are the connection's.
Response ServeWithFault(const Cluster& cluster, const Request& request, KubectlFault fault,
                        Time time);

// What the server says in a header under kWarning.
inline constexpr std::string_view kWarningText = "this version of the API is deprecated";

// Whether the server passes the request on to a kubelet.
bool HasKubelet(const Request& request);

}  // namespace whelk::mocks::internal
