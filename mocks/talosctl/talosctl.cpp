#include <functional>

#include <fmt/format.h>

#include <whelk/mocks/flags.hpp>
#include <whelk/mocks/talosctl.hpp>
#include <whelk/mocks/talosctl/talos_request.hpp>
#include <whelk/process/command.hpp>
#include <whelk/sandbox/stubs/unanswered_call.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks {
namespace internal {
namespace {

constexpr std::string_view kTalosctlFlags =
    "c,cluster= context= e,endpoints= !h,help n,nodes= siderov1-keys-dir= talosconfig= ";

constexpr const char* kOtherTalosCommands =
    "apply-config bootstrap cgroups cluster completion config conformance containers copy cp "
    "dashboard du edit etcd events gen get health help image inject inspect kubeconfig list logs "
    "ls machineconfig memory meta mounts netstat patch pcap processes ps reboot reset restart "
    "rollback rotate-ca service services shutdown stats support time upgrade upgrade-k8s usage "
    "validate version wipe";

// Takes the endpoints and nodes from the flags, or from the config where no flag is given.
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
    throw FlagError(
        "nodes are not set for the command: please use `--nodes` flag or configuration file to set "
        "the nodes to run the command against");
  }
  return context;
}

bool IsRead(const std::string& command) { return command == "read" || command == "cat"; }

// Answers a call that is not modelled with its fault. Returns nothing if the fault does not decide
// the outcome.
std::optional<Reply> FaultOnlyReply(const Cluster& cluster, TalosctlFault fault, const Call& call,
                                    const std::string& command,
                                    const std::vector<std::string>& args) {
  const Flags flags = Flags::Lenient(args, fmt::format("{}client i,insecure", kTalosctlFlags));
  const bool local =
      flags.IsOn("help") || flags.IsOn("client") ||
      IsOneOf(command, "cluster completion config gen help inject machineconfig validate");
  if (local || fault == TalosctlFault::kNone || fault == TalosctlFault::kWarning) {
    return std::nullopt;
  }
  // With --insecure the nodes are dialled directly, and no config is needed.
  const std::vector<std::string> nodes = flags.All("nodes");
  const bool direct = flags.IsOn("insecure") && !nodes.empty();
  const TalosContext context = direct ? TalosContext{nodes, nodes} : ResolveContext(call, flags);
  return SendTalosRequest(cluster, fault, call, context, command);
}

Reply ModelledReply(const Cluster& cluster, TalosctlFault fault, const Call& call,
                    const std::string& command, const std::vector<std::string>& args) {
  const bool read = IsRead(command);
  if (IsOneOf(command, kOtherTalosCommands)) throw NotModelled("the command " + command);
  if (!read && command != "dmesg") {
    throw FlagError(fmt::format(R"(unknown command "{}" for "talosctl")", command));
  }
  const Flags flags(args, fmt::format("{}{}", kTalosctlFlags, read ? "" : "!f,follow !tail"));
  const std::vector<std::string>& operands = flags.operands();
  if (read && operands.size() != 1) {
    throw FlagError(fmt::format("accepts 1 arg(s), received {}", operands.size()));
  }
  if (!read && !operands.empty()) {
    throw FlagError(fmt::format(R"(unknown command "{}" for "talosctl dmesg")", operands[0]));
  }
  const TalosContext context = ResolveContext(call, flags);
  if (read && context.nodes.size() > 1) {
    throw FlagError("command \"read\" is not supported with multiple nodes");
  }
  const auto path = read ? std::optional(operands[0]) : std::nullopt;
  return SendTalosRequest(cluster, fault, call, context, command, path);
}

Reply RunTalosctl(const Cluster& cluster, TalosctlFault fault, const Call& call,
                  NotModelledReporter& reporter) {
  std::vector<std::string> args = call.args;
  const std::string command = Flags::TakeCommand(args, kTalosctlFlags).value_or("help");
  try {
    try {
      return ModelledReply(cluster, fault, call, command, args);
    } catch (const NotModelled& what) {
      const std::optional<Reply> reply = FaultOnlyReply(cluster, fault, call, command, args);
      if (!reply) return reporter.Reject(call, what.Reason());
      if (fault == TalosctlFault::kCut || fault == TalosctlFault::kStall) {
        reporter.WarnOfOutput(call, what.Reason());
      }
      return *reply;
    }
  } catch (const BadModel&) {
    throw;
  } catch (const UnansweredCall&) {
    throw;
  } catch (const FlagError& error) {
    const char* other = command == "dmesg" ? "dmesg [flags]" : "[command]";
    return Reply()
        .Err(fmt::format("{}\n\nUsage:\n  talosctl {}\n", error.what(),
                         IsRead(command) ? "read <path> [flags]" : other))
        .Exit(1);
  } catch (const Error& error) {
    return Reply().Err(fmt::format("{}\n", error.what())).Exit(1);
  }
}

}  // namespace
}  // namespace internal

Responder Talosctl(const Cluster& cluster, TalosctlFault fault) {
  return Talosctl(cluster, Unanswered::kWarn, fault);
}

Responder Talosctl(const Cluster& cluster, Unanswered unanswered, TalosctlFault fault) {
  return internal::MockResponder("talosctl", unanswered,
                                 std::bind_front(internal::RunTalosctl, std::cref(cluster), fault));
}

}  // namespace whelk::mocks
