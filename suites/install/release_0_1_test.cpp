// A program as it could be written against release 0.1. It uses every header that the release
// installed, and must keep compiling and passing without changes.
#include <whelk/mocks/cluster.hpp>
#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/talosctl.hpp>
#include <whelk/rates/diagnosis.hpp>
#include <whelk/rates/metrics.hpp>
#include <whelk/rates/rates.hpp>
#include <whelk/rates_testing/matchers.hpp>
#include <whelk/sandbox/call.hpp>
#include <whelk/sandbox/reply.hpp>
#include <whelk/sandbox/run_result.hpp>
#include <whelk/sandbox/sandbox.hpp>
#include <whelk/sandbox/shell.hpp>
#include <whelk/support/environment.hpp>
#include <whelk/support/error.hpp>
#include <whelk/sweep/fault.hpp>
#include <whelk/sweep/sweep_result.hpp>
#include <whelk/testing/artifact_matchers.hpp>
#include <whelk/testing/call_matchers.hpp>
#include <whelk/testing/run_matchers.hpp>
#include <whelk/testing/shell_test.hpp>
#include <whelk/testing/stub.hpp>
#include <whelk/testing/sweep.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk::release_0_1 {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Release : public ShellTest {};
WHELK_TEST_IN_ALL_SHELLS(Release);

TEST_P(Release, SandboxAndRunResult) {
  box.Stage("lib.sh", "save() { mkdir out; cat >out/a; echo \"$A $B ${C-none} $1\"; }\n");
  box.Source("lib.sh");
  box.Assign("A", "a");
  box.Export("B", "b");
  box.Unset("C");
  box.Stdin("text");
  box.Allow("cat");
  box.Hide("sort");
  box.Deadline(50s);
  box.Advance(5s);
  EXPECT_THROW(box.Source("absent.sh"), Error);

  const RunResult run = box.Call("save", "word");

  EXPECT_EQ(run.ending, RunResult::Ending::kExited);
  EXPECT_EQ(run.out + run.err + run.excess, "a b none word\n");
  EXPECT_EQ(run.started + run.elapsed, box.now());
  EXPECT_EQ(run.artifacts.at("out").kind, Artifact::Kind::kDirectory);
  EXPECT_EQ(run.File("out/*"), "text");
  EXPECT_THAT(run.Files("out/*"), ElementsAre("out/a"));
  EXPECT_THAT(run.leftovers, IsEmpty());
  EXPECT_THAT(run, AllOf(Succeeded(), HasStdout(HasLine("a b none word")), HasStderr(""),
                         HasStdout(Lacks("x")), HasOutput(LastLine(HasSubstr("word"))),
                         MadeNoCalls(), LeftNoProcesses()));
  EXPECT_THAT(run, AllOf(HasArtifact("out/a"), HasArtifact("out/*", "text"), LacksArtifact("out/b"),
                         ArtifactsAre("out/*", {"a"}), HasNoEmptyDirectory(), LeftNoTempFiles()));
  EXPECT_TRUE(std::filesystem::exists(box.directory() / "out/a"));
  EXPECT_TRUE(std::filesystem::exists(ProjectRoot()));
  EXPECT_FALSE(Name(box.shell()).empty());
}

TEST_P(Release, StubsRepliesAndCalls) {
  Stub curl(box, "curl", Reply().Out("partial").CutAfter(4).Wait(2s).Err("lost\n").Exit(7));
  curl.ReadStdin();
  EXPECT_CALL(curl,
              Run(AllOf(ArgsAre({"-o", "x"}), HasArgs({"-o"}), HasArg("x"), HasFlag("-o", "x"),
                        HasEnv("K", "v"), HasStdin("in\n"), IsBoundedBy(9s, 1s))));
  box.Stub("hang", Responder(Reply().After(1s).IgnoreTerm().ThenHang()));

  const RunResult run = box.Eval("echo in | K=v timeout -k 1 9 curl -o x");

  EXPECT_THAT(
      run, AllOf(Failed(), Exited(7), Took(2s), LeftNoArtifacts(), LacksCall(To("hang")),
                 HasCall(StartsAt(0s)), HasCalls(1, To("curl")),
                 HasCallsInOrder({To("timeout"), To("curl")}), EveryCall(To("curl"), IsBounded())));
  const Journal calls = run.CallsTo("curl");
  const Environment& environment = calls.at(0).environment;
  EXPECT_EQ(environment.at("K"), "v");
  EXPECT_EQ(calls[0].bound, (Bound{.limit = 9s, .grace = 1s}));
  EXPECT_EQ(calls[0].time, kEpoch);
  EXPECT_EQ(calls[0].CommandLine(), "curl -o x");
  EXPECT_THAT(calls[0].FlagValues("-o"), ElementsAre("x"));
  EXPECT_THAT(box.Eval("hang"), NeverEnded());
}

TEST(ReleaseSweep, FindsAndReplaysAFault) {
  Sandbox box(Shell::kDash);
  box.Stub("tool", Reply());
  Sweep sweep(box, [&] { return box.Eval("timeout 5 tool"); });
  sweep.Expect("succeeds", Succeeded()).Allow("succeeds", FaultIn("timeout"), "not under test");

  const SweepResult result = sweep.Run();

  EXPECT_THAT(result, testing::Not(HasNoFindings()));
  EXPECT_EQ(result.tried, result.faults);
  EXPECT_EQ(result.unhealthy.size() + result.unreached.size() + result.idle_allowances.size(), 0U);
  const Finding& finding = result.findings.at(0);
  const Breach& breach = finding.breach;
  EXPECT_EQ(breach.invariant, "succeeds");
  EXPECT_THAT(finding.fault, FaultIn("tool", Fault::kMissing));
  EXPECT_EQ(Name(finding.fault.kind), "missing");
  EXPECT_EQ(finding.fault.Cause(), "tool");
  EXPECT_THAT(sweep.Replay(finding.fault.id()), Exited(127));
}

TEST(ReleaseRates, MocksFeedTheCalculator) {
  mocks::Cluster cluster;
  mocks::Node& node = cluster.AddNode("srv1", {"192.0.2.11"}).Cpus(8).Steal(0.2);
  mocks::Pod& pod = cluster.AddPod("tenant", "virt-launcher-a", "srv1").Receive({.bytes = 10});
  pod.AddContainer("compute").Cpu(mocks::Rate(0.1).From(0s, 0.5)).Limit(2).Log("booted\n");
  Sandbox box;
  box.Stub("kubectl", mocks::Kubectl(cluster, mocks::KubectlFault::kNone));
  box.Stub("talosctl", mocks::Talosctl(cluster, mocks::TalosctlFault::kRefused));
  box.Stage("talosconfig", mocks::kTalosconfig);
  box.Stage("1.txt", mocks::CadvisorText(cluster, node, kEpoch));
  box.Stage("2.txt", mocks::CadvisorText(cluster, node, kEpoch + 10s));

  const rates::Rates result =
      rates::Calculate({box.directory() / "1.txt", box.directory() / "2.txt"}, rates::Options{});

  const rates::Subject guest{.ns = "tenant", .pod = "virt-launcher-a", .container = "compute"};
  EXPECT_THAT(result, AllOf(rates::HasRate(rates::metric::kContainerUsage, guest,
                                           testing::DoubleNear(0.5, 0.01)),
                            rates::HasInterval(rates::metric::kContainerUsage, guest, 10)));
  EXPECT_EQ(result.rates.at(0).source, rates::Source::kCadvisor);
  EXPECT_THAT(rates::Diagnose(result).at(0).findings, ElementsAre(rates::Finding::kCannotTell));
  EXPECT_THAT(box.Eval("kubectl logs -n tenant virt-launcher-a"), HasStdout("booted\n"));
  EXPECT_THAT(box.Eval("talosctl --talosconfig talosconfig -e 192.0.2.11 -n 192.0.2.11 dmesg"),
              Exited(1));
}

}  // namespace whelk::release_0_1
