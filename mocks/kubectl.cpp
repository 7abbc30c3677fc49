#include <fmt/format.h>

#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/session.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks {
namespace internal {
namespace {

// Flags that say which cluster to reach, and how, are taken and change nothing: there is only one.
constexpr std::string_view kKubectlFlags =
    "!as= !as-group= !as-uid= cache-dir= certificate-authority= client-certificate= client-key= "
    "cluster= context= disable-compression !h,help insecure-skip-tls-verify kubeconfig= !kuberc= "
    "log-flush-frequency= match-server-version n,namespace= password= !profile= !profile-output= "
    "request-timeout= s,server= tls-server-name= token= user= username= !v,v= !vmodule= "
    "!warnings-as-errors ";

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

Reply RunKubectl(const Cluster& cluster, KubectlFault fault, const Call& call) {
  std::vector<std::string> args = call.args;
  const std::optional<std::string> name = Flags::TakeCommand(args, kKubectlFlags);
  Reply reply;
  try {
    if (!name) {
      const Flags checked(args, kKubectlFlags);
      throw NotModelled("the help text");
    }
    if (IsOneOf(*name, kOtherVerbs)) throw NotModelled("the command " + *name);
    const Verb* verb = FindVerb(*name);
    if (verb == nullptr && call.args[0].starts_with('-')) {
      return reply.Err("Error: flags cannot be placed before plugin name: " + call.args[0] + "\n")
          .Exit(1);
    }
    if (verb == nullptr) throw Error(fmt::format(R"(unknown command "{}" for "kubectl")", *name));
    Session session(cluster, fault, call,
                    Flags(args, fmt::format("{}{}", kKubectlFlags, verb->flags)), reply);
    verb->run(session);
  } catch (const Session::Ended&) {
    return reply;
  } catch (const NotModelled& what) {
    return NotModelledReply("kubectl", what);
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
  return [&cluster, fault](const Call& call) { return internal::RunKubectl(cluster, fault, call); };
}

}  // namespace whelk::mocks
