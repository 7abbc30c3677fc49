#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/cut.hpp>
#include <whelk/mocks/flags.hpp>
#include <whelk/mocks/talosconfig.hpp>
#include <whelk/mocks/talosctl.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks {
namespace internal {
namespace {

constexpr std::string_view kTalosctlFlags =
    "c,cluster= context= e,endpoints= !h,help n,nodes= siderov1-keys-dir= talosconfig= ";

constexpr const char* kOtherTalosCommands =
    "apply-config bootstrap cgroups cluster completion config conformance containers copy cp "
    "dashboard du edit etcd events gen get health help image inject inspect kubeconfig list logs "
    "ls "
    "machineconfig memory meta mounts netstat patch pcap processes ps reboot reset restart "
    "rollback "
    "rotate-ca service services shutdown stats support time upgrade upgrade-k8s usage validate "
    "version wipe";

// A real talosctl fails with these too, but cobra adds the usage.
using UsageError = FlagError;

const Node* NodeAt(const Cluster& cluster, const std::string& address) {
  const auto node = std::ranges::find_if(cluster.nodes(), [&](const Node& candidate) {
    return std::ranges::count(candidate.addresses, address) > 0;
  });
  return node == cluster.nodes().end() ? cluster.FindNode(address) : &*node;
}

// Without the port and brackets of 192.0.2.1:50000 or [2001:db8::1]:50000.
std::string HostOf(const std::string& endpoint) {
  if (endpoint.starts_with('[')) return endpoint.substr(1, endpoint.find(']') - 1);
  return std::ranges::count(endpoint, ':') == 1 ? Split(endpoint, ':')[0] : endpoint;
}

// The flags, and the config for those that are not given.
TalosContext ResolveContext(const Call& call, const Flags& flags) {
  std::string file = flags.Text("talosconfig");
  if (file.empty()) {
    file = Lookup(call.environment, "TALOSCONFIG",
                  Lookup(call.environment, "HOME") + "/.talos/config");
  }
  const Talosconfig config = OpenTalosconfig(call, file);
  const std::string name = flags.Text("context").empty() ? config.current : flags.Text("context");
  const bool defined = config.contexts.contains(name);
  TalosContext context = defined ? config.contexts.at(name) : TalosContext{};
  if (flags.Has("endpoints")) context.endpoints = flags.All("endpoints");
  if (flags.Has("nodes")) context.nodes = flags.All("nodes");

  if (context.endpoints.empty())
    throw Error("error constructing client: failed to determine endpoints");
  if (!defined) {
    throw Error(
        "error constructing client: failed to create client connection: failed to resolve "
        "configuration context: " +
        (config.contexts.empty()
             ? "talos config file is empty"
             : fmt::format("default context \"{}\" not found in config", name)));
  }
  if (context.nodes.empty()) {
    throw UsageError(
        "nodes are not set for the command: please use `--nodes` flag or configuration file to set "
        "the nodes to run the command against");
  }
  return context;
}

// One `read` or `dmesg`, from the connection on.
struct TalosRequest {
  Reply Run() const {
    const auto reachable = [&](const std::string& endpoint) {
      return NodeAt(cluster, HostOf(endpoint)) != nullptr;
    };
    if (fault == TalosctlFault::kRefused || std::ranges::none_of(context.endpoints, reachable)) {
      throw Refused(context.endpoints[0]);
    }
    if (fault == TalosctlFault::kSilent) return Silence();
    if (fault == TalosctlFault::kPermissionDenied) {
      throw Error(Opening("PermissionDenied", "not authorized"));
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

  Reply Silence() const {
    const std::string gave_up = Opening(
        "Unavailable",
        R"(connection error: desc = "transport: authentication handshake failed: context deadline exceeded")");
    const std::string cancelled =
        Opening("Canceled", "context canceled while waiting for connections to become ready");
    return Reply().Wait(patience).Err(gave_up + "\n").Exit(1).OnTerm(cancelled + "\n", 1);
  }

  Error Refused(const std::string& endpoint) const {
    std::string dialled = endpoint;
    if (HostOf(endpoint) == endpoint) {
      dialled = (Contains(endpoint, ":") ? "[" + endpoint + "]" : endpoint) + ":50000";
    }
    return Error{Opening("Unavailable",
                         fmt::format("connection error: desc = \"transport: Error while dialing: "
                                     "dial tcp {}: connect: connection refused\"",
                                     dialled))};
  }

  // A failure before the first byte.
  std::string Opening(std::string_view code, std::string_view description) const {
    return fmt::format("error {}: rpc error: code = {} desc = {}",
                       path ? "reading file" : "getting dmesg", code, description);
  }

  const Cluster& cluster;
  TalosctlFault fault;
  TalosContext context;
  // None for dmesg.
  std::optional<std::string> path;
  Time time;
  Duration patience;
};

// How long a silent port is given. An outer `timeout` of the same length started earlier, and wins.
Duration Patience(const Call& call) {
  constexpr std::chrono::seconds kHandshake(20);
  const bool tied = call.bound && call.bound->limit == kHandshake;
  return kHandshake + std::chrono::milliseconds(tied ? 50 : 0);
}

Reply RunTalosctl(const Cluster& cluster, TalosctlFault fault, const Call& call) {
  std::vector<std::string> args = call.args;
  const std::string command = Flags::TakeCommand(args, kTalosctlFlags).value_or("help");
  const bool read = command == "read" || command == "cat";
  try {
    if (IsOneOf(command, kOtherTalosCommands)) throw NotModelled("the command " + command);
    if (!read && command != "dmesg") {
      throw UsageError(fmt::format(R"(unknown command "{}" for "talosctl")", command));
    }
    const Flags flags(args, fmt::format("{}{}", kTalosctlFlags, read ? "" : "!f,follow !tail"));
    const std::vector<std::string>& operands = flags.operands();
    if (read && operands.size() != 1) {
      throw UsageError(fmt::format("accepts 1 arg(s), received {}", operands.size()));
    }
    if (!read && !operands.empty()) {
      throw UsageError(fmt::format(R"(unknown command "{}" for "talosctl dmesg")", operands[0]));
    }
    const TalosContext context = ResolveContext(call, flags);
    if (read && context.nodes.size() > 1) {
      throw UsageError("command \"read\" is not supported with multiple nodes");
    }
    const auto path = read ? std::optional(operands[0]) : std::nullopt;
    return TalosRequest{cluster, fault, context, path, call.time, Patience(call)}.Run();
  } catch (const NotModelled& what) {
    return NotModelledReply("talosctl", what);
  } catch (const BadModel&) {
    throw;
  } catch (const UsageError& error) {
    const char* other = command == "dmesg" ? "dmesg [flags]" : "[command]";
    return Reply()
        .Err(fmt::format("{}\n\nUsage:\n  talosctl {}\n", error.what(),
                         read ? "read <path> [flags]" : other))
        .Exit(1);
  } catch (const Error& error) {
    return Reply().Err(fmt::format("{}\n", error.what())).Exit(1);
  }
}

}  // namespace
}  // namespace internal

Responder Talosctl(const Cluster& cluster, TalosctlFault fault) {
  return
      [&cluster, fault](const Call& call) { return internal::RunTalosctl(cluster, fault, call); };
}

}  // namespace whelk::mocks
