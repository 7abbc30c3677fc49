// Runs the examples that docs/mocks.md shows.
#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/talosctl.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk::mocks::examples {

using namespace std::chrono_literals;

TEST(MocksManual, ExamplesDoWhatTheySay) {
  Sandbox box;
  Cluster cluster;
  cluster.AddNode("srv1", {"192.0.2.11", "2001:db8::11"}).Steal(0.2);
  Pod& pod = cluster.AddPod("tenant-test", "virt-launcher-a", "srv1").Label("app", "vm");
  pod.AddContainer("compute").Cpu(2).Limit(1);
  pod.AddInitContainer("guest-console-log").Log("booting\n");

  box.Stage("talosconfig", kTalosconfig);
  Stub kubectl{box, "kubectl", Kubectl(cluster)};
  Stub talosctl{box, "talosctl", Talosctl(cluster)};
  ON_CALL(kubectl, Run(HasFlag("--raw"))).WillByDefault(Kubectl(cluster, KubectlFault::kCut));
  EXPECT_THAT(box.Eval("kubectl get --raw /api/v1/nodes/srv1/proxy/metrics/cadvisor"), Failed());

  ON_CALL(kubectl, Run).WillByDefault([&](const Call& call) {
    return Kubectl(cluster)(call).After(19s).IgnoreTerm();
  });
  EXPECT_THAT(box.Eval("timeout 1 kubectl -n tenant-test get pods -l app=vm -o name"),
              testing::AllOf(Took(19s), HasStdout("pod/virt-launcher-a\n")));
}

}  // namespace whelk::mocks::examples
