// Tests the collectors inside a pod, where --request-timeout turns off
// kubectl's in-cluster configuration.
#include "fixture.hpp"

namespace whelk::collectors {
namespace {

constexpr auto kKubeconfig = "clusters:\n- name: a\ncurrent-context: a\n";

class InPod : public LibraryTest {
 protected:
  void SetUp() override {
    OURS("support for running in a pod");
    box.Export("KUBERNETES_SERVICE_HOST", "192.0.2.1");
    box.Export("KUBERNETES_SERVICE_PORT", "443");
    box.Export("COZY_DIAG_KUBELET_SUMMARY", "1");
  }

  RunResult CollectNetwork() { return box.Call("cozy_capture_tenant_worker_network_counters"); }
};
WHELK_TEST_IN_ALL_SHELLS(InPod);

auto EveryRequestHasATimeout() {
  return EveryCall(To("kubectl"), HasFlag("--request-timeout", "20s"));
}
auto NoRequestHasATimeout() { return EveryCall(To("kubectl"), Not(HasFlag("--request-timeout"))); }

TEST_P(InPod, WithoutAKubeconfigReadsHaveNoRequestTimeout) {
  box.Unset("HOME");
  const auto run = RunPhase();
  EXPECT_THAT(run, AllOf(HasCall(SummaryRead()), HasCall(ConsoleRead()), NoRequestHasATimeout()));
  EXPECT_THAT(run,
              AllOf(EveryCall(ClusterCall(), IsBoundedBy(20s, 5s)), HasStderr(Lacks("WARNING"))));
}

TEST_P(InPod, TenantsOwnKubeconfigKeepsTheRequestTimeout) {
  box.Stage("tenantkubeconfig-demo", kKubeconfig);
  EXPECT_THAT(RunPhase(), EveryCall(AllOf(To("kubectl"), HasFlag("--kubeconfig")),
                                    HasFlag("--request-timeout", "20s")));
}

TEST_P(InPod, KubeconfigKeepsTheRequestTimeout) {
  box.Stage("home/.kube/config", kKubeconfig);
  box.Export("HOME", "home");
  EXPECT_THAT(RunPhase(), EveryRequestHasATimeout());
  box.Export("KUBECONFIG", "");
  EXPECT_THAT(CollectNetwork(), EveryRequestHasATimeout());
  box.Stage("my config", kKubeconfig);
  box.Export("KUBECONFIG", "absent::my config:missing");
  EXPECT_THAT(CollectNetwork(), EveryRequestHasATimeout());
}

TEST_P(InPod, FileThatNamesNoClusterIsNoKubeconfig) {
  // kubectl does not read this file when KUBECONFIG is set.
  box.Stage("home/.kube/config", kKubeconfig);
  box.Export("HOME", "home");
  box.Stage("empty", "");
  box.Stage("no-context", "kind: Config\ncurrent-context: \"\"\n");
  box.Stage("null-clusters", "clusters: null\ncurrent-context: a\n");
  box.Stage("no-clusters", "clusters: []\ncurrent-context: a\n");
  box.Export("KUBECONFIG", "absent:home:empty:no-context:null-clusters:no-clusters");
  EXPECT_THAT(CollectNetwork(), AllOf(NoRequestHasATimeout(), HasStderr("")));
}

}  // namespace
}  // namespace whelk::collectors
