#include <array>
#include <cctype>

#include <whelk/mocks/api/resource_types.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

// Each list has entries of the form [SHORT,]SINGULAR, separated by spaces.
struct ApiGroup {
  std::string_view name;
  std::string_view namespaced;
  std::string_view cluster_scoped;
};

constexpr std::array kApiGroups{
    ApiGroup{"",
             "all,pod po,pod ev,event cm,configmap ep,endpoints limits,limitrange "
             "pvc,persistentvolumeclaim rc,replicationcontroller quota,resourcequota secret "
             "sa,serviceaccount svc,service",
             "no,node ns,namespace pv,persistentvolume"},
    ApiGroup{"apiextensions.k8s.io", "", "crd,customresourcedefinition"},
    ApiGroup{"apiregistration.k8s.io", "", "apiservice"},
    ApiGroup{"apps", "ds,daemonset deploy,deployment rs,replicaset sts,statefulset", ""},
    ApiGroup{"autoscaling", "hpa,horizontalpodautoscaler", ""},
    ApiGroup{"batch", "cj,cronjob job", ""},
    ApiGroup{"certificates.k8s.io", "", "csr,certificatesigningrequest"},
    ApiGroup{"coordination.k8s.io", "lease", ""},
    ApiGroup{"discovery.k8s.io", "endpointslice", ""},
    ApiGroup{"networking.k8s.io", "ing,ingress netpol,networkpolicy", "ingressclass"},
    ApiGroup{"node.k8s.io", "", "runtimeclass"},
    ApiGroup{"policy", "pdb,poddisruptionbudget", ""},
    ApiGroup{"rbac.authorization.k8s.io", "role rolebinding", "clusterrole clusterrolebinding"},
    ApiGroup{"scheduling.k8s.io", "", "pc,priorityclass"},
    ApiGroup{"storage.k8s.io", "", "sc,storageclass csidriver csinode volumeattachment"},
};

std::string PluralOf(const std::string& singular) {
  if (singular.ends_with("ss")) return singular + "es";
  if (singular.ends_with('y')) return singular.substr(0, singular.size() - 1) + "ies";
  return singular.ends_with('s') ? singular : singular + "s";
}

}  // namespace

std::optional<ResourceType> FindResourceType(std::string_view name) {
  std::string wanted(name.substr(0, name.find('.')));
  if (wanted.empty()) return std::nullopt;
  for (char& c : wanted) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (const ApiGroup& group : kApiGroups) {
    for (const bool namespaced : {true, false}) {
      for (const std::string& entry :
           Split(namespaced ? group.namespaced : group.cluster_scoped, ' ')) {
        const std::vector<std::string> names = Split(entry, ',');
        const std::string plural = PluralOf(names.back());
        if (!entry.empty() &&
            IsOneOf(wanted, {names.front(), names.front() + "s", names.back(), plural})) {
          return ResourceType{plural, std::string(group.name), namespaced};
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace whelk::mocks::internal
