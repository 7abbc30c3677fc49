#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/partial_body.hpp>
#include <whelk/mocks/talosctl/talos_request.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

const Node* NodeAt(const Cluster& cluster, const std::string& address) {
  const auto node = std::ranges::find_if(cluster.nodes(), [&](const Node& candidate) {
    return std::ranges::count(candidate.addresses, address) > 0;
  });
  return node == cluster.nodes().end() ? cluster.FindNode(address) : &*node;
}

// Removes the port and brackets from an endpoint such as 192.0.2.1:50000 or [2001:db8::1]:50000.
std::string HostOf(const std::string& endpoint) {
  if (endpoint.starts_with('[')) return endpoint.substr(1, endpoint.find(']') - 1);
  return std::ranges::count(endpoint, ':') == 1 ? Split(endpoint, ':')[0] : endpoint;
}

struct TalosRequest {
  Reply Run() const {
    const auto reachable = [&](const std::string& endpoint) {
      return NodeAt(cluster, HostOf(endpoint)) != nullptr;
    };
    if (fault == TalosctlFault::kRefused || std::ranges::none_of(context.endpoints, reachable)) {
      throw Refused(context.endpoints[0]);
    }
    if (fault == TalosctlFault::kSilent) return SilentPortReply();
    if (fault == TalosctlFault::kPermissionDenied) {
      throw Error(RpcError("PermissionDenied", "not authorized"));
    }
    const std::string body = Body();
    const std::string copying = path ? "error reading: " : "";
    switch (fault) {
      case TalosctlFault::kEmpty:
        return {};
      case TalosctlFault::kWarning:
        return Reply().Out(body).Err(
            fmt::format("WARNING: {}: server version 1.11.0 is older than client version 1.12.6\n",
                        context.nodes[0]));
      case TalosctlFault::kCut:
        return Reply()
            .Out(FirstPart(body))
            .Err(copying + "rpc error: code = Unavailable desc = error reading from server: EOF\n")
            .Exit(1);
      case TalosctlFault::kStall:
        return Reply()
            .Out(FirstPart(body))
            .ThenHang()
            .OnTerm(copying + "rpc error: code = Canceled desc = context canceled\n", 1);
      default:
        return Reply().Out(body);
    }
  }

  std::string Body() const {
    std::string body;
    if (!path && command != "dmesg") return body;
    for (const std::string& address : context.nodes) {
      const Node* node = NodeAt(cluster, address);
      if (node == nullptr) throw Refused(address);
      if (!path) {
        body += Indent(node->dmesg, address + ": ");
      } else if (node->files.contains(*path)) {
        body += node->files.at(*path);
      } else if (*path == "/proc/stat") {
        body += ProcStatText(*node, time);
      } else {
        throw Error(fmt::format(
            "error reading: rpc error: code = Unknown desc = stat {}: no such file or directory",
            *path));
      }
    }
    return body;
  }

  Reply SilentPortReply() const {
    const std::string gave_up = RpcError(
        "Unavailable",
        R"(connection error: desc = "transport: authentication handshake failed: context deadline exceeded")");
    const std::string cancelled =
        RpcError("Canceled", "context canceled while waiting for connections to become ready");
    return Reply().Wait(handshake_timeout).Err(gave_up + "\n").Exit(1).OnTerm(cancelled + "\n", 1);
  }

  Error Refused(const std::string& endpoint) const {
    const std::string dialled =
        HostOf(endpoint) == endpoint ? JoinHostPort(endpoint, "50000") : endpoint;
    return Error{RpcError("Unavailable",
                          fmt::format("connection error: desc = \"transport: Error while dialing: "
                                      "dial tcp {}: connect: connection refused\"",
                                      dialled))};
  }

  // Formats an error that occurs before the first byte of output.
  std::string RpcError(std::string_view code, std::string_view description) const {
    const char* action = command == "dmesg" ? "error getting dmesg: " : "";
    return fmt::format("{}rpc error: code = {} desc = {}", path ? "error reading file: " : action,
                       code, description);
  }

  const Cluster& cluster;
  TalosctlFault fault;
  TalosContext context;
  std::string command;
  // The path is set only for `read`.
  std::optional<std::string> path;
  Time time;
  Duration handshake_timeout;
};

// Returns how long talosctl waits for a silent port. An outer `timeout` of the same length started
// earlier, so it must expire first.
Duration HandshakeTimeout(const Call& call) {
  constexpr std::chrono::seconds kHandshake(20);
  const bool tied = call.bound && call.bound->limit == kHandshake;
  return kHandshake + std::chrono::milliseconds(tied ? 50 : 0);
}

}  // namespace

Reply SendTalosRequest(const Cluster& cluster, TalosctlFault fault, const Call& call,
                       const TalosContext& context, const std::string& command,
                       const std::optional<std::string>& path) {
  return TalosRequest{cluster, fault, context, command, path, call.time, HandshakeTimeout(call)}
      .Run();
}

}  // namespace whelk::mocks::internal
