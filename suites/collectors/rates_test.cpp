// Tests the whole path from the model's true values, through the collectors,
// to rates and diagnoses.
#include <whelk/rates/metrics.hpp>
#include <whelk/rates_testing/matchers.hpp>

#include "fixture.hpp"

namespace whelk::collectors::end_to_end {

namespace metric = rates::metric;
using enum rates::Finding;
using rates::HasDiagnosis;
using rates::HasInterval;
using rates::HasRate;
using rates::LacksRate;

const rates::Subject kGuest{"srv2", "tenant-test", "virt-launcher-2", "compute"};
const rates::Subject kHost{"srv2"};

// Adds a second worker, whose true values each test sets. The first is always held at its limit.
class Measured : public LibraryTest {
 protected:
  Measured() {
    pod.AddInitContainer("guest-console-log").Cpu(0.05).Limit(0.015);
    // Cozystack's phase asks for resources that the model lacks.
    On(AllOf(To("kubectl"), Not(HasFlag("--raw")), Not(Listing())), Reply().Out("state\n"));
  }

  rates::Rates Measure(const rates::Options& options = {}) {
    return rates::RatesOf(RunPhase(), options);
  }

  Node& host = cluster.AddNode("srv2", {"192.0.2.2"});
  Pod& pod = cluster.AddPod("tenant-test", "virt-launcher-2", "srv2")
                 .Label("kubevirt.io", "virt-launcher");
  Container& guest = pod.AddContainer("compute").Limit(1);
};
// The other suites show that the files are the same in every shell.
INSTANTIATE_TEST_SUITE_P(Shells, Measured, Values(Shell::kBash), PrintToStringParamName());

auto About(double truth) { return DoubleNear(truth, 0.001); }

TEST_P(Measured, SteadyHalfCore) {
  guest.Cpu(0.5);
  const auto rates = Measure();
  EXPECT_THAT(rates, HasRate(metric::kContainerUsage, kGuest, About(0.5)));
  EXPECT_THAT(rates, HasInterval(metric::kContainerUsage, kGuest, About(12)));
  EXPECT_THAT(rates, HasRate(metric::kThrottledRatio, kGuest, 0));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kNoneOfThese}));
  EXPECT_THAT(rates, HasDiagnosis({"srv1"}, {kHeldAtLimit}));
}

TEST_P(Measured, HeldAtAOneCoreLimit) {
  guest.Cpu(3);
  const auto rates = Measure();
  EXPECT_THAT(rates, HasRate(metric::kContainerUsage, kGuest, About(1)));
  EXPECT_THAT(rates, HasRate(metric::kLimit, kGuest, 1));
  EXPECT_THAT(rates, HasRate(metric::kThrottledRatio, kGuest, About(1)));
  EXPECT_THAT(rates, HasRate(metric::kThrottledTime, kGuest, About(2)));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kHeldAtLimit}));
}

TEST_P(Measured, AsTheManualShows) {
  using rates::Finding;
  using rates::RatesOf;
  guest.Cpu(3);
  const auto rates = RatesOf(box.Call("cozy_report_node_join_failure", "demo"));
  EXPECT_THAT(rates, HasRate("container.cpu.usage", {.container = "compute"}, DoubleNear(1, 0.01)));
  EXPECT_THAT(rates, HasDiagnosis({.node = "srv1"}, {Finding::kHeldAtLimit}));
}

TEST_P(Measured, RarelyScheduled) {
  guest.Cpu(0.03);
  const auto rates = Measure();
  EXPECT_THAT(rates, HasRate(metric::kContainerUsage, kGuest, About(0.03)));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kRarelyScheduled}));
}

TEST_P(Measured, FrozeAndThenRanFlatOut) {
  guest.Cpu(Rate(0).From(-20s, 4));
  ASSERT_LT(guest.cpu.Total(kEpoch + 12s) / 1012, 0.2) << "the lifetime average is to be low";
  const auto rates = Measure();
  EXPECT_THAT(rates, HasRate(metric::kContainerUsage, kGuest, About(1)));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kHeldAtLimit}));
}

TEST_P(Measured, StealUnderALargeGuestColumn) {
  guest.Cpu(0.5);
  host.Steal(0.2).Guest(0.6).User(0.1);
  const auto rates = Measure();
  EXPECT_THAT(rates, HasRate(metric::kStealRatio, kHost, About(0.2)));
  EXPECT_THAT(rates, HasRate(metric::kUserRatio, kHost, About(0.7)));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kSteal}));
  EXPECT_THAT(rates, HasDiagnosis({"srv1"}, {kHeldAtLimit}));
}

TEST_P(Measured, PassesSoSlowThatTheIntervalIsFiveTimesTheSetting) {
  guest.Cpu(0.5);
  On(AnyOf(CadvisorRead(), ProcStatRead()),
     [&](const Call& call) { return Healthy(call).After(12s); });
  const auto rates = Measure();
  EXPECT_THAT(rates, HasInterval(metric::kContainerUsage, kGuest, About(60)));
  EXPECT_THAT(rates, HasInterval(metric::kStealRatio, kHost, About(60)));
  EXPECT_THAT(rates, HasRate(metric::kContainerUsage, kGuest, About(0.5)));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kNoneOfThese}));
}

TEST_P(Measured, StaleSampleIsNoRateAndNotZero) {
  guest.Cpu(0.5);
  host.RefreshEvery(30s);
  const auto rates = Measure();
  EXPECT_THAT(rates, LacksRate(metric::kContainerUsage, kGuest, HasSubstr("same sample")));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kCannotTell}));
}

TEST_P(Measured, CutReadGivesAReason) {
  guest.Cpu(0.5);
  On(ProcStatRead(), Talosctl(cluster, TalosctlFault::kCut));
  const auto rates = Measure();
  EXPECT_THAT(rates, LacksRate(metric::kStealRatio, kHost, HasSubstr("incomplete")));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kCannotTell}));
}

TEST_P(Measured, TrafficOfABridgedGuest) {
  pod.BridgeBinding().Receive({.bytes = 1e7}).Transmit({.bytes = 5000});
  const auto rates = rates::RatesOf(box.Eval(R"(for n in 1 2; do
    cozy_capture_tenant_worker_network_counters
    mv report/snapshots/case/tenant-network-counters "report/sample-$n"; sleep 12
  done)"));
  EXPECT_THAT(rates, HasRate(metric::kReceiveBytes, {.pod = pod.name}, About(1e7)));
  EXPECT_THAT(rates, HasRate(metric::kTransmitBytes, {.pod = pod.name}, About(5000)));
}

TEST_P(Measured, UsageAboveTheNodesCpusGivesAReason) {
  host.Cpus(2);
  guest.Cpu(6).Limit(5);
  const auto rates = Measure();
  EXPECT_THAT(rates, LacksRate(metric::kContainerUsage, kGuest, HasSubstr("with 2 cores")));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kCannotTell}));
}

TEST_P(Measured, NetworkCountersThatFailCastNoDoubtOnCpu) {
  guest.Cpu(0.5);
  On(AllOf(CadvisorRead(), StartsAt(0s)), Kubectl(cluster, KubectlFault::kKubeletDown));
  box.Call("cozy_capture_tenant_worker_network_counters");
  box.Advance(1s);
  const auto rates = rates::RatesOf(box.Eval(R"(for n in 1 2; do
    cozy_capture_tenant_worker_cpu_throttle "$n"; cozy_capture_sandbox_node_cpu_time "$n"; sleep 12
  done)"));
  EXPECT_THAT(rates, LacksRate(metric::kReceiveBytes, kHost, HasSubstr("unknown")));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kNoneOfThese}));
}

TEST_P(Measured, WorkersThatCouldNotBeReadAreStillAnsweredFor) {
  host.Steal(0.3);
  On(CadvisorRead(), Kubectl(cluster, KubectlFault::kKubeletDown));
  const auto rates = Measure();
  EXPECT_THAT(rates, LacksRate(metric::kContainerUsage, kGuest, HasSubstr("unknown")));
  EXPECT_THAT(rates, AllOf(HasDiagnosis({"srv1"}, {kCannotTell}), HasDiagnosis(kHost, {kSteal})));
}

TEST_P(Measured, KubeletSummary) {
  OURS("a collector of the kubelet's summary");
  guest.Cpu(0.5);
  box.Export("COZY_DIAG_KUBELET_SUMMARY", "1");
  const auto rates = Measure({.feature_gates = {"receiver.kubeletstats.cpuUsageScrapeBased"}});
  EXPECT_THAT(rates, HasRate(metric::kContainerUsage, kGuest, About(0.5)));
  EXPECT_THAT(rates, HasRate(metric::kPodUsage, {.pod = pod.name}, About(0.515)));
  EXPECT_THAT(rates, HasInterval(metric::kPodUsage, {.pod = pod.name}, About(12)));
  EXPECT_THAT(rates, HasDiagnosis(kGuest, {kNoneOfThese}));
}

}  // namespace whelk::collectors::end_to_end
