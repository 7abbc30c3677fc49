// Tests the collectors that read from the Talos API of each sandbox node.
#include "fixture.hpp"

namespace whelk::collectors {

RULE(TALOS, MissingTalosctlLeavesAMarker) {
  t.box.Hide("talosctl");
  const auto run = t.Collect();
  EXPECT_THAT(run, Exited(1));
  EXPECT_THAT(run, HasArtifact(t.FailureMarker(), HasSubstr("talosctl is not on PATH")));
}

RULE(TALOS, MissingTalosconfigLeavesAMarker) {
  t.box.Export("TALOSCONFIG", "absent");
  EXPECT_CALL(t.talosctl, Run).Times(0);
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Exited(1), LacksArtifact("absent")));
  EXPECT_THAT(run, HasArtifact(t.FailureMarker(), HasSubstr("talosconfig at absent")));
}

RULE(TALOS, TalosconfigIsASetting) {
  t.box.Stage("my config", kTalosconfig);
  t.box.Export("TALOSCONFIG", "my config");
  EXPECT_THAT(t.Collect(), EveryCall(t.Read(), HasFlag("--talosconfig", "my config")));
}

RULE(TALOS, DualStackNodeIsOneNode) {
  t.cluster.AddNode("srv2", {"192.0.2.2", "2001:db8::2"});
  const auto run = t.Collect();
  EXPECT_THAT(run, ArtifactsAre(t.Path("*"), {"srv1.txt", "srv2.txt"}));
  EXPECT_THAT(run, HasCalls(2U, t.Read()));
  EXPECT_THAT(run,
              HasCall(AllOf(t.Read(), HasFlag("-e", "192.0.2.2"), HasFlag("-n", "192.0.2.2"))));
}

RULE(TALOS, TruncationCountsNodesNotAddresses) {
  t.GrowTo(3);
  t.cluster.AddNode("srv4", {"192.0.2.4", "2001:db8::4"});
  EXPECT_THAT(t.Collect(),
              HasArtifact(t.Path("COLLECTION-TRUNCATED.txt"), ContainsRegex("3 nodes; 4 ")));
}

RULE(TALOS, NodeWithoutAnAddressSaysSo) {
  t.cluster.AddNode("srv2");
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), HasCalls(1U, t.Read())));
  EXPECT_THAT(run.File(t.Capture(2)), AllOf(HasSubstr("no InternalIP"), Lacks("read attempted")));
}

RULE(TALOS, TalosctlCannotSwallowTheListOfNodes) {
  t.GrowTo(2);
  t.talosctl.ReadStdin();
  EXPECT_THAT(t.Collect(), HasCalls(2U, AllOf(t.Read(), HasStdin(""))));
}

TEST_P(SandboxCpu, ProcStatIsKeptVerbatim) {
  const auto run = Collect();
  EXPECT_THAT(run, EveryCall(Read(), ArgsAre({"--talosconfig", "talosconfig", "-e", "192.0.2.1",
                                              "-n", "192.0.2.1", "read", "/proc/stat"})));
  EXPECT_THAT(run.File(Capture()), StartsWith(ProcStatText(cluster.nodes().front(), kEpoch)));
}

TEST_P(SandboxCpu, LegendNamesTheColumns) {
  EXPECT_THAT(Collect().File(Capture()),
              AllOf(HasSubstr("user nice system idle iowait irq softirq steal guest guest_nice"),
                    ContainsRegex("steal is the eighth|eighth number is steal"),
                    ContainsRegex("guest the ninth|ninth is guest"), HasSubstr("inside user")));
}

TEST_P(SandboxCpu, CutReadingHasNoLegend) {
  On(Read(), Talosctl(cluster, TalosctlFault::kCut));
  EXPECT_THAT(Collect().File(Capture()), AllOf(StartsWith("cpu "), Lacks("steal")));
}

TEST_P(SandboxDmesg, KeepsEachNodesLog) {
  cluster.AddNode("srv2", {"192.0.2.2"}).Dmesg("Out of memory: qemu\n");
  const auto run = Collect();
  EXPECT_THAT(run, HasArtifact(Capture(1), HasSubstr("Linux version")));
  EXPECT_THAT(run, HasArtifact(Capture(2), HasSubstr("Out of memory: qemu")));
}

TEST_P(SandboxDmesg, FirstOfManyAddressesIsDialled) {
  cluster.AddNode("srv2", {"192.0.2.2", "192.0.2.102", "2001:db8::2"});
  EXPECT_THAT(Collect(), HasCall(AllOf(Read(), HasFlag("-e", "192.0.2.2"))));
}

}  // namespace whelk::collectors
