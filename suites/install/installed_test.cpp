// The main job, with nothing but an installation. Its collectors are copied beside this file.
#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/talosctl.hpp>
#include <whelk/rates/metrics.hpp>
#include <whelk/rates_testing/matchers.hpp>
#include <whelk/support/error.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

TEST(Installed, CollectorsMocksAndCalculatorWorkTogether) {
  mocks::Cluster cluster;
  cluster.AddNode("srv1", {"192.0.2.11"}).Steal(0.2);
  mocks::Pod& pod = cluster.AddPod("tenant-test", "virt-launcher-a", "srv1");
  pod.Label("kubevirt.io", "virt-launcher").AddContainer("compute").Cpu(0.5);
  Sandbox box;
  box.Stub("kubectl", mocks::Kubectl(cluster));
  box.Stub("talosctl", mocks::Talosctl(cluster));
  box.Stage("talosconfig", mocks::kTalosconfig);
  EXPECT_THROW(box.Source("collectors/absent.sh"), Error);

  const auto run = box.Run("collectors/collect");

  EXPECT_THAT(rates::RatesOf(run),
              testing::AllOf(rates::HasRate(rates::metric::kContainerUsage, {"srv1"},
                                            testing::DoubleNear(0.5, 0.01)),
                             rates::HasDiagnosis({"srv1"}, {rates::Finding::kSteal})));
}

}  // namespace
}  // namespace whelk
