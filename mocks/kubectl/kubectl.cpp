#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/kubectl/session.hpp>
#include <whelk/mocks/real_kubectl/real_kubectl.hpp>
#include <whelk/sandbox/stubs/unanswered_call.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks {
namespace internal {
namespace {

struct Verb {
  void (*run)(Session&);
  std::string_view flags;
};

const Verb* FindVerb(const std::string& name) {
  static const std::map<std::string, Verb> verbs = {
      {"get",
       {Get,
        "A,all-namespaces allow-missing-template-keys chunk-size# field-selector= !f,filename= "
        "ignore-not-found !k,kustomize= !L,label-columns= no-headers o,output= "
        "!output-watch-events raw= !R,recursive l,selector= server-print !show-kind show-labels "
        "show-managed-fields sort-by= !subresource= !template= !w,watch !watch-only"}},
      {"describe",
       {Describe,
        "A,all-namespaces chunk-size# !f,filename= !k,kustomize= !R,recursive l,selector= "
        "show-events"}},
      {"logs",
       {Logs,
        "all-containers !all-pods c,container= !f,follow !ignore-errors "
        "insecure-skip-tls-verify-backend limit-bytes# max-log-requests# pod-running-timeout= "
        "prefix p,previous l,selector= !since= !since-time= tail# !timestamps"}},
  };
  const auto verb = verbs.find(name);
  return verb == verbs.end() ? nullptr : &verb->second;
}

constexpr const char* kOtherVerbs =
    "annotate api-resources api-versions apply attach auth autoscale certificate cluster-info "
    "completion config cordon cp create debug delete diff drain edit events exec explain expose "
    "help kustomize label options patch plugin port-forward proxy replace rollout run scale set "
    "taint top uncordon version wait";

// The flags of the other verbs that select objects, or whose value must not be read as an operand.
constexpr std::string_view kOtherVerbFlags =
    "A,all-namespaces c,container= f,filename= for= ignore-not-found l,selector= o,output= "
    "p,patch= raw= replicas= timeout= type=";

// One call, split into its command and the other arguments.
struct KubectlCall {
  void RunModelled(Reply& reply) const {
    if (!command) {
      const Flags checked(args, kKubectlFlags);
      throw NotModelled("the help text");
    }
    if (IsOneOf(*command, kOtherVerbs)) throw NotModelled("the command " + *command);
    const Verb* verb = FindVerb(*command);
    if (verb == nullptr && reporter.strict())
      throw UnansweredCall(call, *command + " is a plugin or an unknown command");
    if (verb == nullptr && call.args[0].starts_with('-')) {
      reply.Err("Error: flags cannot be placed before plugin name: " + call.args[0] + "\n").Exit(1);
      return;
    }
    if (verb == nullptr) {
      throw Error(fmt::format(R"(unknown command "{}" for "kubectl")", *command));
    }
    Session session(cluster, fault, call, Flags(args, FlagSpec()), reply);
    verb->run(session);
  }

  // Answers a call that has no built-in answer, because of `gap`.
  void RunOtherwise(Reply& reply, const NotModelled& gap) const {
    const bool needs_output = (fault == KubectlFault::kEmpty && command == "get") || PrintsAPart();
    if (!needs_output && RunFaultOnly(reply)) return;
    const std::optional<std::string> reason = RunReal(reply, gap);
    if (!reason) return;
    if (PrintsAPart()) reporter.WarnOfOutput(call, *reason);
    if (!needs_output || !RunFaultOnly(reply)) reply = reporter.Reject(call, *reason);
  }

  // Returns the reason if the real kubectl cannot answer.
  std::optional<std::string> RunReal(Reply& reply, const NotModelled& gap) const {
    // The real kubectl would request the same path from the same model.
    if (!command || std::string_view(gap.what()).starts_with("the path ")) return gap.Reason();
    try {
      const ReadCommand read = ParseReadCommand(call, *command, args);
      reply = {};
      Session session(cluster, fault, call, Flags::Lenient(args, FlagSpec()), reply);
      AnswerWithRealKubectl(session, read);
      return std::nullopt;
    } catch (const NotModelled& what) {
      return what.Reason();
    } catch (const NoRealKubectl& why) {
      return fmt::format("{} is not modelled without the real kubectl, and {}", gap.what(),
                         why.what());
    }
  }

  // Returns false if the fault does not decide the outcome.
  bool RunFaultOnly(Reply& reply) const {
    if (fault == KubectlFault::kNone || fault == KubectlFault::kWarning || IsLocal()) return false;
    reply = {};
    Session session(cluster, fault, call, Flags::Lenient(args, FlagSpec()), reply);
    return AnswerWithFaultOnly(session, *command);
  }

  // Whether the real kubectl would send no request.
  bool IsLocal() const {
    return !command || IsOneOf(*command, "completion config help kustomize options plugin") ||
           std::any_of(args.begin(), std::ranges::find(args, "--"), [](const std::string& arg) {
             return IsOneOf(arg, "-h --help --client --client=true --local --dry-run=client");
           });
  }

  // Whether the call prints a part of its output before the fault occurs.
  bool PrintsAPart() const {
    return (fault == KubectlFault::kCut || fault == KubectlFault::kStall) && !IsLocal() &&
           (command == "logs" || !call.FlagValues("--raw").empty());
  }

  std::string FlagSpec() const {
    const Verb* verb = FindVerb(*command);
    return fmt::format("{}{}", kKubectlFlags, verb == nullptr ? kOtherVerbFlags : verb->flags);
  }

  const Cluster& cluster;
  KubectlFault fault;
  const Call& call;
  NotModelledReporter& reporter;
  std::optional<std::string> command;
  std::vector<std::string> args;
};

Reply RunKubectl(const Cluster& cluster, KubectlFault fault, const Call& call,
                 NotModelledReporter& reporter) {
  std::vector<std::string> args = call.args;
  const std::optional<std::string> name = Flags::TakeCommand(args, kKubectlFlags);
  const KubectlCall kubectl{cluster, fault, call, reporter, name, std::move(args)};
  Reply reply;
  try {
    try {
      kubectl.RunModelled(reply);
    } catch (const NotModelled& what) {
      kubectl.RunOtherwise(reply, what);
    } catch (const UnknownType&) {
      if (!kubectl.RunFaultOnly(reply)) throw;
    }
  } catch (const Session::Ended&) {
    return reply;
  } catch (const UnansweredCall&) {
    throw;
  } catch (const FlagError& error) {
    return reply
        .Err(fmt::format("error: {}\nSee 'kubectl {}--help' for usage.\n", error.what(),
                         name ? *name + " " : ""))
        .Exit(1);
  } catch (const Error& error) {
    return reply.Err(fmt::format("error: {}\n", error.what())).Exit(1);
  }
  return reply;
}

}  // namespace
}  // namespace internal

Responder Kubectl(const Cluster& cluster, KubectlFault fault) {
  return Kubectl(cluster, Unanswered::kWarn, fault);
}

Responder Kubectl(const Cluster& cluster, Unanswered unanswered, KubectlFault fault) {
  return internal::MockResponder("kubectl", unanswered,
                                 std::bind_front(internal::RunKubectl, std::cref(cluster), fault));
}

}  // namespace whelk::mocks
