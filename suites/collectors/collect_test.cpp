// Tests the `collect` script, which runs the phase for a user.
#include <map>

#include "fixture.hpp"

namespace whelk::collectors {

class Collect : public ClusterTest {
 protected:
  void SetUp() override { OURS("the collect script"); }

  template <typename... Args>
  RunResult RunScript(const Args&... args) {
    return box.Run("scripts/collectors/collect", args...);
  }

  // The report is named after the signal. The script runs in the foreground, because a background
  // job would ignore SIGINT.
  RunResult SignalAfterFiveSeconds(const std::string& signal) {
    box.Export("COLLECT", ProjectRoot() / "scripts/collectors/collect");
    return box.Call("sh", "-c", R"((sleep 5; kill -s "$0" $$) & exec sh "$COLLECT" "$0")", signal);
  }
};
WHELK_TEST_IN_ALL_SHELLS(Collect);

TEST_P(Collect, WritesAReportAndSaysWhere) {
  const auto run = RunScript();
  EXPECT_THAT(run, AllOf(Succeeded(), Took(12s), HasStderr(IsEmpty()), HasNoEmptyDirectory()));
  EXPECT_THAT(run, HasStdout(AllOf(HasSubstr("phase.log"),
                                   LastLine(EndsWith(" cozyreport/snapshots/kubernetes")))));
  EXPECT_THAT(run, HasArtifact("cozyreport/snapshots/kubernetes/phase.log", HasSubstr("srv1")));
  EXPECT_THAT(run, HasArtifact("cozyreport/snapshots/kubernetes/sandbox-dmesg/srv1.txt"));
}

TEST_P(Collect, NeverOverwritesAReport) {
  box.Export("COZY_REPORT_DIR", "my reports");
  box.Stage("my reports/snapshots/demo/phase.log", "first\n");
  box.Stage("my reports/snapshots/demo-2", "second\n");
  const auto run = RunScript("demo");
  EXPECT_THAT(run, HasStdout("Collecting; progress is in my reports/snapshots/demo-3/phase.log\n"
                             "The report is in my reports/snapshots/demo-3\n"));
  EXPECT_THAT(run, AllOf(Succeeded(), HasStderr(IsEmpty()), HasNoEmptyDirectory()));
  EXPECT_THAT(run, HasArtifact("*/snapshots/demo/**", "first\n"));
  EXPECT_THAT(run, HasArtifact("*/snapshots/demo-2", "second\n"));
  EXPECT_THAT(run, HasArtifact("my reports/snapshots/demo-3/sandbox-dmesg/srv1.txt"));
}

TEST_P(Collect, SecondReportIsNumberTwo) {
  box.Export("COZY_DIAG_PHASE_BUDGET", "0");
  box.Export("COZY_SNAPSHOT_NAME", "");
  box.Stage("cozyreport/snapshots/kubernetes/phase.log", "first\n");
  EXPECT_THAT(RunScript(""), HasArtifact("cozyreport/snapshots/kubernetes-2/phase.log"));
}

TEST_P(Collect, SnapshotNameNamesTheReportAndNameTheTenant) {
  box.Export("COZY_SNAPSHOT_NAME", "monday");
  box.Stage("tenantkubeconfig-my demo", "kind: Config\n");
  EXPECT_THAT(RunScript("my demo"),
              AllOf(HasArtifact("**/monday/phase.log"),
                    HasCall(HasFlag("--kubeconfig", "tenantkubeconfig-my demo"))));
}

TEST_P(Collect, RepeatsWhatWentWrong) {
  box.Hide("talosctl");
  EXPECT_THAT(RunScript(), AllOf(Succeeded(), HasStderr(HasSubstr("talosctl is not on PATH"))));
}

TEST_P(Collect, ASignalLeavesAMarkerAndNoTemporaryFile) {
  ON_CALL(kubectl, Run(HasFlag("--raw"))).WillByDefault(Reply().Wait(10s));
  box.Stage("my tmp/other", "");
  box.Export("TMPDIR", box.directory() / "my tmp");
  box.Export("COZY_REPORT_DIR", "my reports");
  for (const auto& [signal, status] : std::map<std::string, int>{{"INT", 130}, {"TERM", 143}}) {
    const auto run = SignalAfterFiveSeconds(signal);
    EXPECT_THAT(run, AllOf(Exited(status), Took(10s), LacksArtifact("my tmp/cozy*"),
                           HasNoEmptyDirectory()));
    EXPECT_THAT(run, HasArtifact("**/" + signal + "/*/COLLECTION-TRUNCATED.txt",
                                 "stopped by SIG" + signal + '\n'));
  }
}

TEST_P(Collect, ASignalBetweenCollectorsMarksNoDirectory) {
  EXPECT_THAT(SignalAfterFiveSeconds("TERM"), AllOf(Exited(143), LacksArtifact("**/COLLECTION-*")));
}

TEST_P(Collect, HelpCollectsNothing) {
  for (const char* flag : {"-h", "--help"}) {
    EXPECT_THAT(RunScript(flag), AllOf(Succeeded(), HasStdout(StartsWith("Usage: collect")),
                                       MadeNoCalls(), LeftNoArtifacts()));
  }
}

TEST_P(Collect, BadUsageIsRefused) {
  const auto refused = [](const char* cause) {
    return AllOf(Exited(2), HasStderr(HasSubstr(cause)), LeftNoArtifacts());
  };
  EXPECT_THAT(RunScript("--frob"), refused("unknown option '--frob'"));
  EXPECT_THAT(RunScript("a", "b"), refused("at most one NAME"));
  EXPECT_THAT(RunScript("../up"), refused("'../up' cannot name a report"));
  EXPECT_THAT(RunScript("a b"), refused("'a b' cannot name a report"));
}

TEST_P(Collect, ReportThatCannotBeWrittenIsAnError) {
  box.Stage("cozyreport", "in the way\n");
  EXPECT_THAT(RunScript(), AllOf(Exited(1), HasStderr(HasSubstr("cannot create cozyreport"))));
  box.Stub("mkdir",
           [](const Call& call) { return Reply().Exit(call.args.front() == "-p" ? 0 : 1); });
  EXPECT_THAT(RunScript(), AllOf(Exited(1), HasStderr(HasSubstr("cannot write in cozyreport"))));
  box.Stub("mkdir", Reply());
  box.Export("COZY_REPORT_DIR", "");
  EXPECT_THAT(
      RunScript(),
      AllOf(Exited(1),
            HasStderr(LastLine("collect: cannot write in cozyreport/snapshots/kubernetes"))));
}

TEST_P(Collect, FindsTheLibraryThroughALink) {
  box.Allow("readlink");
  std::filesystem::copy(ProjectRoot() / "scripts/collectors", box.directory() / "my library");
  std::filesystem::create_symlink("my library/collect", box.directory() / "my link");
  EXPECT_THAT(box.Eval("sh './my link'"),
              AllOf(Succeeded(), HasArtifact("**/sandbox-dmesg/srv1.txt")));
}

TEST_P(Collect, CopyWithoutTheLibrarySaysSo) {
  std::filesystem::copy_file(ProjectRoot() / "scripts/collectors/collect",
                             box.directory() / "copy");
  EXPECT_THAT(box.Eval("./copy"), AllOf(Exited(1), HasStderr(HasSubstr("library is not beside"))));
}

}  // namespace whelk::collectors
