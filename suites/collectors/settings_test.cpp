// Tests the default settings, and the handling of invalid settings.
#include "fixture.hpp"

namespace whelk::collectors {

class Settings : public LibraryTest {
 protected:
  RunResult ReadWith(const std::string& variable, const std::string& value) {
    box.Assign(variable, value);
    return box.Call("cozy_diag_read", "nodes", "kubectl", "get", "nodes");
  }

  static RunMatcher Refused(const std::string& variable, const std::string& fallback) {
    return HasStderr(HasLine(AllOf(HasSubstr(variable), EndsWith("using " + fallback))));
  }

  static RunMatcher KeptTheDefaultTimeout() {
    return AllOf(Refused("COZY_DIAG_READ_TIMEOUT", "20"),
                 EveryCall(ClusterCall(), IsBoundedBy(20s, 5s)));
  }
};
WHELK_TEST_IN_ALL_SHELLS(Settings);

TEST_P(Settings, DefaultsAreNamed) {
  EXPECT_THAT(
      box.Eval("unset IFS; echo $COZY_DIAG_READ_TIMEOUT_DEFAULT $COZY_DIAG_READ_GRACE_DEFAULT"
               " $COZY_DIAG_RATE_INTERVAL_DEFAULT $COZY_DIAG_PHASE_BUDGET_DEFAULT"),
      HasStdout("20 5 12 420\n"));
}

TEST_P(Settings, SourcingFillsInDefaultsAndRunsNothing) {
  const auto run = box.Eval(
      "unset IFS; echo $COZY_DIAG_READ_TIMEOUT $COZY_DIAG_READ_GRACE"
      " $COZY_DIAG_RATE_INTERVAL $COZY_DIAG_PHASE_BUDGET");
  EXPECT_THAT(run, AllOf(HasOutput("20 5 12 420\n"), MadeNoCalls(), LeftNoArtifacts()));
}

TEST_P(Settings, TargetsHaveDefaults) {
  OURS("settings for what is read");
  EXPECT_THAT(box.Eval("unset IFS; echo $COZY_DIAG_MAX_NODES $COZY_DIAG_NAMESPACE"
                       " $COZY_DIAG_POD_SELECTOR $COZY_DIAG_POD_PREFIX $COZY_DIAG_KUBELET_SUMMARY"),
              HasStdout("3 tenant-test kubevirt.io=virt-launcher virt-launcher- 0\n"));
}

TEST_P(Settings, SourcingKeepsTheCallersValue) {
  box.Export("COZY_DIAG_READ_TIMEOUT", "9");
  EXPECT_THAT(box.Eval("unset IFS; echo $COZY_DIAG_READ_TIMEOUT"), HasOutput("9\n"));
}

TEST_P(Settings, EachFileCanBeSourcedFirst) {
  OURS("one file for each subject");
  for (const auto& file : LibraryFiles()) {
    Sandbox alone{GetParam()};
    alone.Source(file);
    EXPECT_THAT(alone.Eval("echo sourced"), AllOf(HasOutput("sourced\n"), MadeNoCalls())) << file;
  }
}

TEST_P(Settings, UnsetValueIsTheDefault) {
  const auto run = box.Eval("unset COZY_DIAG_READ_TIMEOUT; cozy_diag_read nodes kubectl get nodes");
  EXPECT_THAT(run, EveryCall(ClusterCall(), IsBoundedBy(20s, 5s)));
}

TEST_P(Settings, EmptyValueIsRefused) {
  EXPECT_THAT(ReadWith("COZY_DIAG_READ_TIMEOUT", ""), KeptTheDefaultTimeout());
}

TEST_P(Settings, UnitSuffixIsRefused) {
  EXPECT_THAT(ReadWith("COZY_DIAG_READ_TIMEOUT", "2m"), KeptTheDefaultTimeout());
}

TEST_P(Settings, LeadingZeroIsRefused) {
  EXPECT_THAT(ReadWith("COZY_DIAG_READ_TIMEOUT", "08"), KeptTheDefaultTimeout());
}

TEST_P(Settings, ZeroTimeoutIsRefused) {
  EXPECT_THAT(ReadWith("COZY_DIAG_READ_TIMEOUT", "0"), KeptTheDefaultTimeout());
}

TEST_P(Settings, ShellCodeInAValueStaysText) {
  const auto run = ReadWith("COZY_DIAG_READ_TIMEOUT", "$(echo 1 >ran)");
  EXPECT_THAT(run, AllOf(KeptTheDefaultTimeout(), LeftNoArtifacts()));
}

TEST_P(Settings, OverlongNumberIsRefused) {
  OURS("a limit on the length of a number");
  EXPECT_THAT(ReadWith("COZY_DIAG_READ_TIMEOUT", "1000000000"), KeptTheDefaultTimeout());
  EXPECT_THAT(ReadWith("COZY_DIAG_READ_TIMEOUT", "999999999"), HasStderr(IsEmpty()));
}

TEST_P(Settings, ZeroGraceIsAllowed) {
  EXPECT_THAT(ReadWith("COZY_DIAG_READ_GRACE", "0"),
              AllOf(HasStderr(IsEmpty()), EveryCall(ClusterCall(), IsBoundedBy(20s, 0s))));
}

TEST_P(Settings, BadBudgetIsRefused) {
  box.Assign("COZY_DIAG_PHASE_BUDGET", "7m");
  EXPECT_THAT(box.Eval("cozy_diag_phase_start; sleep 419; cozy_diag_phase_has_time x"),
              AllOf(Succeeded(), Refused("COZY_DIAG_PHASE_BUDGET", "420")));
}

TEST_P(Settings, ABudgetThatIsUnsetOnceSpentIsNotFatal) {
  OURS("a check of the budget where it is quoted");
  box.Assign("COZY_DIAG_PHASE_BUDGET", "0");
  EXPECT_THAT(
      box.Eval("cozy_diag_phase_start; unset COZY_DIAG_PHASE_BUDGET; cozy_diag_read x true"),
      AllOf(Succeeded(), HasStderr(HasSubstr("not collected"))));
}

TEST_P(Settings, ZeroIntervalIsRefused) {
  box.Assign("COZY_DIAG_RATE_INTERVAL", "0");
  EXPECT_THAT(RunPhase(), AllOf(Took(12s), Refused("COZY_DIAG_RATE_INTERVAL", "12")));
}

TEST_P(Settings, BadTargetsAreRefused) {
  OURS("settings for what is read");
  box.Assign("COZY_DIAG_MAX_NODES", "0");
  box.Assign("COZY_DIAG_NAMESPACE", ".*");
  box.Assign("COZY_DIAG_POD_SELECTOR", "");
  box.Assign("COZY_DIAG_POD_PREFIX", "");
  EXPECT_THAT(box.Call("cozy_capture_tenant_worker_network_counters"),
              AllOf(Succeeded(), Refused("MAX_NODES", "3"), Refused("NAMESPACE", "tenant-test"),
                    Refused("POD_SELECTOR", "kubevirt.io=virt-launcher"),
                    Refused("POD_PREFIX", "virt-launcher-")));
}

TEST_P(Settings, PhaseChecksSettingsBeforeItsFirstRead) {
  OURS("settings for what is read");
  box.Assign("COZY_DIAG_NAMESPACE", "");
  box.Assign("COZY_DIAG_READ_TIMEOUT", "soon");
  const auto run = RunPhase();
  EXPECT_THAT(run, EveryCall(AllOf(To("kubectl"), HasFlag("-n")), HasFlag("-n", "tenant-test")));
  EXPECT_THAT(run, EveryCall(To("kubectl"), HasFlag("--request-timeout", "20s")));
  EXPECT_THAT(run, HasStderr(Lacks("no deadline")));
}

TEST_P(Settings, ReportGoesBelowTheWorkingDirectoryByDefault) {
  OURS("a default that is not a directory of Cozystack's CI");
  box.Unset("COZY_REPORT_DIR");
  box.Unset("COZY_SNAPSHOT_NAME");
  EXPECT_THAT(box.Call("cozy_capture_sandbox_dmesg"),
              HasArtifact("cozyreport/snapshots/kubernetes/sandbox-dmesg/srv1.txt"));
}

TEST_P(Settings, EmptyPlacesAreTheDefaultOnes) {
  OURS("these defaults");
  for (const char* name : {"COZY_REPORT_DIR", "COZY_SNAPSHOT_NAME", "TALOSCONFIG", "TMPDIR"}) {
    box.Export(name, "");
  }
  // With these two commands stubbed, nothing is created outside the sandbox,
  // whatever the paths are.
  box.Stub("mktemp", Reply().Exit(1));
  box.Stub("mkdir", Reply());
  const std::string directory = "cozyreport/snapshots/kubernetes/sandbox-dmesg";
  box.Stage(directory + "/.scratch/list", "");
  const auto run = box.Call("cozy_capture_sandbox_dmesg");
  EXPECT_THAT(run, HasArtifact(directory + "/srv1.txt", HasSubstr("Linux version")));
  EXPECT_THAT(run, EveryCall(To("mktemp"), ArgsAre({"-d", "/tmp/cozy-diag.XXXXXX"})));
}

}  // namespace whelk::collectors
