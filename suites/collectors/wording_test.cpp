// Tests the exact text of each capture and of the log, which people and `whelk rates` read.
#include "fixture.hpp"

namespace whelk::collectors {
namespace {

constexpr const char* kPairing =
    "[these counters were sampled inside the bracket below; for a rate, subtract sample 1 from its"
    " sibling in sample 2 and divide by the time between them]\n";

std::string Ending(int status = 0) {
  return "[read attempted from 1767225600 to 1767225600 epoch seconds]\n[capture exit code: " +
         std::to_string(status) + "]\n";
}

}  // namespace

class Wording : public LibraryTest {
 protected:
  void SetUp() override { OURS("these words"); }

  // Every listing works, and every other read gets `reply`.
  RunResult RunPhaseWith(const Reply& reply) {
    On(Not(Listing()), reply);
    return RunPhase();
  }

  static RunMatcher Wrote(const std::string& file, const std::string& text) {
    return HasArtifact("report/snapshots/case/" + file, text);
  }
};
WHELK_TEST_IN_ALL_SHELLS(Wording);

TEST_P(Wording, OfWholeReadings) {
  const std::string cpu = Row("container_cpu_usage_seconds_total") + "\n";
  const std::string network = Row("container_network_receive_bytes_total") + "\n";
  box.Stub("sleep", Reply());
  const auto run = RunPhaseWith(Reply().Out(cpu + network));
  const std::string verbatim = cpu + network + "\n";
  EXPECT_THAT(run, AllOf(Succeeded(), HasStderr(IsEmpty())));
  EXPECT_THAT(run, Wrote("tenant-cpu-throttle/*/*",
                         cpu + "[these workers are uncapped: none has a CPU quota]\n" + kPairing +
                             Ending()));
  EXPECT_THAT(
      run,
      Wrote("tenant-network-counters/*",
            network + "[these values are cumulative since each pod started, and are not rates]\n" +
                Ending()));
  EXPECT_THAT(
      run, Wrote("sandbox-host-cpu-time/*/*",
                 verbatim +
                     "[columns, in USER_HZ ticks: user nice system idle iowait irq softirq steal"
                     " guest guest_nice]\n"
                     "[steal is the eighth and guest the ninth; guest is already inside user]\n" +
                     kPairing + Ending()));
  EXPECT_THAT(run, Wrote("tenant-serial-console/*", verbatim + Ending()));
  EXPECT_THAT(run, Wrote("sandbox-dmesg/*", verbatim + Ending()));
}

TEST_P(Wording, OfFailedReads) {
  box.Stub("sleep", Reply());
  const auto run = RunPhaseWith(Reply().Err("denied\n").Exit(3));
  const auto unknown = [](const std::string& subject, const std::string& name = "srv1") {
    return "[" + subject + " is unknown, as it was not read: the read failed (exit 3); see " +
           name + ".read-error.log]\n" + Ending(3);
  };
  EXPECT_THAT(run, Wrote("tenant-cpu-throttle/*/srv1.txt", unknown("the workers' CPU use")));
  EXPECT_THAT(run, Wrote("tenant-network-counters/srv1.txt", unknown("the workers' traffic")));
  EXPECT_THAT(run,
              Wrote("sandbox-host-cpu-time/*/srv1.txt", "\n" + unknown("this node's CPU time")));
  EXPECT_THAT(run, Wrote("sandbox-dmesg/srv1.txt", "\n" + unknown("this node's kernel log")));
  EXPECT_THAT(run, Wrote("tenant-serial-console/virt-launcher-1.log",
                         "\n" + unknown("this guest's console", "virt-launcher-1")));
  EXPECT_THAT(run, Wrote("**/*.read-error.log", "denied\n"));
}

TEST_P(Wording, OfAnAnswerWithoutOurRows) {
  On(CadvisorRead(), Reply().Out("machine_cpu_cores 4\n"));
  EXPECT_THAT(box.Call("cozy_capture_tenant_worker_network_counters"),
              Wrote("*/srv1.txt",
                    "[the workers' traffic is unknown: the kubelet answered without such rows for"
                    " pods named virt-launcher-* in namespace tenant-test]\n" +
                        Ending()));
}

TEST_P(Wording, OfAListingOfNothing) {
  On(Listing(), Reply());
  const std::string cause =
      "the listing succeeded and named no worker pods in namespace tenant-test\n";
  const auto run = box.Call("cozy_capture_tenant_serial_console");
  EXPECT_THAT(run, Wrote("*/COLLECTION-FAILED.txt", "nothing was collected: " + cause));
  EXPECT_THAT(
      run, AllOf(HasStdout(IsEmpty()),
                 HasStderr(
                     "WARNING: nothing collected in report/snapshots/case/tenant-serial-console: " +
                     cause)));
}

TEST_P(Wording, OfTheLog) {
  box.Stage("tenantkubeconfig-demo", "kind: Config\n");
  On(Not(Listing()), [](const Call& call) { return Reply().Out(call.CommandLine() + "\n"); });
  EXPECT_EQ(RunPhase().out, R"(=== tenant nodes ===
kubectl --kubeconfig tenantkubeconfig-demo describe nodes --request-timeout=20s
=== sandbox nodes ===
kubectl get nodes -o wide --request-timeout=20s
=== worker pods ===
kubectl -n tenant-test get pods -l kubevirt.io=virt-launcher -o wide --request-timeout=20s
=== worker pod detail ===
kubectl -n tenant-test describe pods -l kubevirt.io=virt-launcher --request-timeout=20s
=== events ===
kubectl -n tenant-test get events --sort-by=.lastTimestamp --request-timeout=20s
=== worker network counters ===
=== worker serial console ===
=== worker and sandbox CPU time ===
=== sandbox dmesg ===
)");
}

TEST_P(Wording, OfAPhaseWithNoNameAndNoBudget) {
  box.Assign("COZY_DIAG_PHASE_BUDGET", "0");
  std::string log;
  for (const std::string label :
       {"sandbox nodes", "worker pods", "worker pod detail", "events", "worker network counters",
        "worker serial console", "worker and sandbox CPU time", "sandbox dmesg"}) {
    log += "WARNING: " + label + ": not collected, as the phase has spent its 0s budget\n";
  }
  EXPECT_THAT(box.Call("cozy_report_node_join_failure"),
              AllOf(Succeeded(), HasStdout(IsEmpty()), HasStderr(log), LacksCall(ClusterCall())));
}

}  // namespace whelk::collectors
