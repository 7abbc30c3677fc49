// Tests how every collector lists its nodes or pods, and what it writes when the listing fails.
#include "fixture.hpp"

namespace whelk::collectors {

RULE(ALL, HealthyRunLeavesOnlyItsCaptures) {
  t.GrowTo(2);
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), HasNoEmptyDirectory(), LeftNoTempFiles()));
  EXPECT_THAT(run.Files("report/**"), ElementsAre(t.Capture(1), t.Capture(2)));
  EXPECT_THAT(run, HasCalls(2U, t.Read()));
  EXPECT_THAT(run.err, IsEmpty());
}

RULE(ALL, MissingKubectlLeavesAMarker) {
  t.box.Hide("kubectl");
  const auto run = t.Collect();
  EXPECT_THAT(run, Exited(1));
  EXPECT_THAT(run, HasArtifact(t.FailureMarker(), HasSubstr("kubectl")));
}

RULE(ALL, FailedListingLeavesAMarkerWithStderr) {
  t.On(Listing(), Kubectl(t.cluster, KubectlFault::kForbidden));
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Exited(1), HasStderr(HasSubstr("failed to list")), LeftNoTempFiles()));
  EXPECT_THAT(run.Files("report/**"), ElementsAre(t.FailureMarker()));
  EXPECT_THAT(run.File(t.FailureMarker()),
              AllOf(HasSubstr("failed to list"), HasSubstr("exit 1"), HasSubstr("Forbidden")));
}

RULE(PER_SOURCE, HungListingIsCutOffAndNotTrusted) {
  t.On(Listing(), [&](const Call& call) { return t.Healthy(call).ThenHang(); });
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Exited(1), LacksCall(t.Read())));
  EXPECT_THAT(run, HasArtifact(t.FailureMarker(), HasSubstr("exit 124")));
}

RULE(ALL, EmptyListingLeavesAMarker) {
  t.On(Listing(), Kubectl(t.cluster, KubectlFault::kEmpty));
  const auto run = t.Collect();
  EXPECT_THAT(run, Exited(1));
  EXPECT_THAT(run, HasArtifact(t.FailureMarker(), AllOf(HasSubstr("no "), Lacks("failed to"))));
}

RULE(ALL, EmptyListingKeepsStderrInItsMarker) {
  t.ExpectCozystackToFail("Cozystack keeps it in READ-WARNINGS.txt alone",
                          "READ-WARNINGS.txt.* does not match");
  t.On(Listing(), Reply().Err("Warning: cache is cold\n"));
  EXPECT_THAT(t.Collect(), HasArtifact(t.FailureMarker(), HasSubstr("cache is cold")));
}

RULE(PER_SOURCE, ListingWarningIsKeptApartFromTheNames) {
  t.On(Listing(), Kubectl(t.cluster, KubectlFault::kWarning));
  const auto run = t.Collect();
  EXPECT_THAT(run, Succeeded());
  EXPECT_THAT(run, HasArtifact(t.Path("READ-WARNINGS.txt"), StartsWith("Warning: ")));
  EXPECT_THAT(run.Files("report/**"), ElementsAre(t.Path("READ-WARNINGS.txt"), t.Capture()));
}

RULE(PAIRED, WalkStopsAtThreeNodes) {
  t.GrowTo(5);
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), HasCalls(3U, t.Read())));
  EXPECT_THAT(run, HasArtifact(t.Path("COLLECTION-TRUNCATED.txt"), ContainsRegex("3 nodes.*; 5 ")));
}

RULE(PAIRED, WalkThatEndsAtTheCapIsNotTruncated) {
  t.GrowTo(3);
  EXPECT_THAT(t.Collect(), ArtifactsAre(t.Path("*"), {"srv1.txt", "srv2.txt", "srv3.txt"}));
}

RULE(PER_NODE, NodeCapIsASetting) {
  OURS("a setting for the node cap");
  t.GrowTo(2);
  t.box.Assign("COZY_DIAG_MAX_NODES", "1");
  EXPECT_THAT(t.Collect(), ArtifactsAre(t.Path("*"), {"srv1.txt", "COLLECTION-TRUNCATED.txt"}));
}

RULE(PER_SOURCE, OneFailureDoesNotStopTheNext) {
  t.GrowTo(2);
  t.On(AllOf(t.Read(), HasArg(AnyOf(HasSubstr("srv1"), EndsWith("1")))), Reply().Exit(1));
  const auto run = t.Collect();
  EXPECT_THAT(run, Succeeded());
  EXPECT_THAT(run, HasArtifact(t.Capture(1), LastLine("[capture exit code: 1]")));
  EXPECT_THAT(run, HasArtifact(t.Capture(2), LastLine("[capture exit code: 0]")));
}

RULE(ALL, UnsafeNamesAreSkipped) {
  OURS("a check on names");
  const std::string good = t.reads_console() ? "virt-launcher-1" : "srv1|192.0.2.1";
  t.On(Listing(), Reply().Out("../../../../../x|192.0.2.1\na/../b\n-n\n*\n" + good + "\n"));
  const auto run = t.Collect();
  EXPECT_THAT(run.Files("**"),
              ElementsAre(t.Path("READ-WARNINGS.txt"), t.Capture(), "talosconfig"));
  EXPECT_THAT(run, AllOf(Succeeded(), HasCalls(1U, t.Read())));
  EXPECT_THAT(run, HasArtifact(t.Path("READ-WARNINGS.txt"), HasSubstr("skipped 'a/../b'")));
}

RULE(ALL, NothingOfAnEarlierRunSurvives) {
  t.ExpectCozystackToFail("Cozystack does not clear a directory that it uses again",
                          "srv9.txt|virt-launcher-9.log");
  t.box.Stage(t.FailureMarker(), "stale\n");
  t.box.Stage(t.Capture(1, "read-error.log"), "stale\n");
  t.box.Stage(t.Capture(9), "stale\n");
  EXPECT_THAT(t.Collect().Files("report/**"), ElementsAre(t.Capture()));
}

RULE(PER_WORKER, OnlyTheTenantsWorkersAreListed) {
  t.cluster.AddPod("tenant-test", "apiserver", "srv8");
  t.AddWorkerPod("virt-launcher-other", "srv9", "tenant-other");
  EXPECT_THAT(t.Collect().Files("report/**"), ElementsAre(t.Capture()));
}

RULE(PER_WORKER, NamespaceSelectorAndPrefixAreSettings) {
  OURS("settings for which pods are workers");
  t.cluster.AddNode("srv2", {"192.0.2.2"});
  t.cluster.AddPod("blue", "vm-a", "srv2")
      .Label("role", "vm")
      .AddContainer("guest-console-log")
      .Log("vm-a");
  t.box.Assign("COZY_DIAG_NAMESPACE", "blue");
  t.box.Assign("COZY_DIAG_POD_SELECTOR", "role=vm");
  t.box.Assign("COZY_DIAG_POD_PREFIX", "vm-");
  EXPECT_THAT(t.Collect(), HasArtifact(t.Path("*"), AllOf(HasSubstr("vm-a"), Lacks("unknown"))));
}

RULE(ALL, CallersShellOptionsChangeNothing) {
  OURS("independence of shell options");
  t.GrowTo(2);
  const auto run = t.box.Eval("set +e -C; " + t.collector.command);
  EXPECT_THAT(run, AllOf(Succeeded(), HasStderr(IsEmpty())));
  EXPECT_THAT(run, HasArtifact(t.Capture(2), Lacks("unknown")));
}

TEST_P(WorkerCpu, WalkGoesOnPastWhatItSkips) {
  OURS("a check on names");
  On(Listing(), Reply().Out("\nsrv1\nsrv1\n-n\nsrv2.example\n"));
  EXPECT_THAT(Collect(),
              ArtifactsAre(Path("*"), {"READ-WARNINGS.txt", "srv1.txt", "srv2.example.txt",
                                       "srv2.example.read-error.log"}));
}

TEST_P(WorkerCpu, PathsMayHoldBlanksAndPatterns) {
  OURS("a scratch directory");
  box.Export("COZY_REPORT_DIR", "-my [r]eports");
  box.Export("TMPDIR", "my [t]mp");
  box.Stage("my [t]mp/other", "");
  const auto run = box.Eval("unset IFS; " + collector.command);
  EXPECT_THAT(run, AllOf(Succeeded(), HasOutput(IsEmpty()), HasNoEmptyDirectory()));
  EXPECT_THAT(run.Files("**"), UnorderedElementsAre("-my [r]eports/snapshots/case/" +
                                                        collector.directory + "/srv1.txt",
                                                    "my [t]mp/other", "talosconfig"));
}

}  // namespace whelk::collectors
