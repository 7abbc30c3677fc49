#include <map>

#include <whelk/support/error.hpp>
#include <whelk/sweep/fault_enumeration.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using testing::ElementsAre;

class Sweeping : public ShellTest {
 protected:
  Sweep Of(const std::string& script) {
    return {box, [this, script] { return box.Eval(script); }};
  }

  // What the script prints under each fault of one tool.
  std::map<Fault::Kind, std::string> Outputs(const std::string& script, const std::string& tool) {
    Sweep sweep = Of(script);
    const SweepResult result = sweep.Expect("unchanged", HasOutput(StdoutOf(script))).Run();
    std::map<Fault::Kind, std::string> outputs;
    for (const auto& [fault, breach] : result.findings) {
      if (fault.tool != tool) continue;
      const RunResult run = sweep.Replay(fault.id());
      outputs[fault.kind] = run.out + (run.err.empty() ? "" : "!");
    }
    return outputs;
  }

  std::string StdoutOf(const std::string& script) { return box.Eval(script).out; }
};
WHELK_TEST_IN_ALL_SHELLS(Sweeping);

TEST_P(Sweeping, AStubAndARealToolFailInTheSameEightWays) {
  box.Stage("f", "abcdef");
  const Stub stub(box, "stub", Reply().Out("abc").Wait(1s).Out("def"));
  for (const std::string tool : {"stub", "cat"}) {
    auto outputs = Outputs("timeout 9 " + tool + " f && echo . || echo $?", tool);
    EXPECT_THAT(outputs.extract(Fault::kIsKilled).mapped(), testing::StartsWith("137\n"));
    EXPECT_EQ(outputs, (std::map<Fault::Kind, std::string>{{Fault::kMissing, "127\n!"},
                                                           {Fault::kFails, "1\n!"},
                                                           {Fault::kFailsSilently, "1\n"},
                                                           {Fault::kPrintsNothing, ".\n"},
                                                           {Fault::kWarns, "abcdef.\n!"},
                                                           {Fault::kStopsPartWay, "abc1\n"},
                                                           {Fault::kHangs, "124\n"}}));
  }
}

TEST_P(Sweeping, EachRunStartsAfreshAndEachCallIsFoundAgain) {
  box.Stage("log", "");
  Sweep sweep = Of(R"sh(set +e; [ ! -s log ] || exit 9; echo x >log
t=$(mktemp); cat "$t" - <log | sort | cat - "none-$$"; sleep 1; sleep 1; exit 0)sh");
  sweep.Expect("fresh", Succeeded())
      .Allow("fresh", FaultIn(testing::_, Fault::kHangs), "none is bounded");
  sweep.Expect("on time", testing::Field(&RunResult::started, kEpoch));
  const SweepResult result = sweep.Run();
  EXPECT_THAT(result, HasNoFindings());
  EXPECT_EQ(result.tried + result.skipped.size(), 4U + (6 * 7));
  EXPECT_THAT(box.Eval("cat log"), testing::AllOf(Succeeded(), MadeNoCalls()));
}

TEST_P(Sweeping, EachRunSeesTheTimesOfTheStagedFiles) {
  // Files are restored in order of name, so a restore that lost the times could not pass.
  box.Stage("a", "");
  box.Stage("z/old", "");
  ASSERT_THAT(box.Eval("touch -d @1000000000 z/old z"), Succeeded());
  Sweep sweep = Of(R"sh(for f in z z/old; do [ $f -ot a ] || exit 9; done
: >z/new; echo >z/old; echo kept; cat a || :)sh");
  sweep.Expect("times", HasStdout("kept\n"))
      .Allow("times", FaultIn("cat", Fault::kHangs), "it has no timeout");
  EXPECT_THAT(sweep.Run(), HasNoFindings());
}

TEST_P(Sweeping, CallsThatLookAlikeAreNumberedAsWrittenWhicheverComesFirst) {
  const Stub tool(box, "tool");
  const auto second_fails = [&](const std::string& script) {
    return Of(script).Replay(Fault{Fault::kFailsSilently, "tool", {}, 2}.id());
  };
  EXPECT_THAT(second_fails("exec 3>&1; { i=0; while [ $((i += 1)) -lt 2000 ]; do :; done; tool || "
                           "echo left >&3; } | { tool || echo right; }"),
              HasStdout("right\n"));
  EXPECT_THAT(second_fails("while :; do :; done & tool; tool || echo second; kill $!"),
              HasStdout("second\n"));
}

TEST_P(Sweeping, KeepingCallsInOrderCostsNoJobItsEnd) {
  const Stub tool(box, "tool");
  const auto warned = [&](const std::string& script, std::size_t call) {
    return Of(script).Replay(Fault{Fault::kWarns, "tool", {}, call}.id());
  };
  EXPECT_THAT(warned("for n in 1 2; do { tool; echo $n >$n; } & done", 2),
              ArtifactsAre("*", {"1", "2"}));
  box.Deadline(20s);
  EXPECT_THAT(warned("while :; do :; done & for n in $(seq 50); do tool; done; kill $!", 50),
              Succeeded());
}

TEST_P(Sweeping, AFindingGivesItsCauseInvariantAndReplay) {
  const SweepResult result = Of("sleep 1 || :\nsleep 1").Expect("returns 0", Succeeded()).Run();
  EXPECT_THAT(result, testing::Not(HasNoFindings()));
  EXPECT_THAT(testing::PrintToString(result),
              testing::ContainsRegex(
                  "sleep: [0-9]+ faults\n  breaks: returns 0\n.*  <Eval>:2: `sleep 1` fails with a "
                  "message.*"
                  "  replay: const auto run = sweep.Replay\\(\"sleep:fails:[0-9a-f]+\"\\);\n\n"
                  "2 hangs of local tools: .*FaultIn\\(AnyOf\\(\"sleep\"\\), Fault::kHangs"));
}

TEST_P(Sweeping, AFindingSaysOnceWhyItsRunNeverEnds) {
  const Stub tool(box, "tool");
  Sweep sweep = Of("tool");
  sweep.Expect("returns 0", Succeeded()).Expect("returns 0 or 1", AnyOf(Exited(0), Exited(1)));
  EXPECT_THAT(testing::PrintToString(sweep.Only(FaultIn("tool", Fault::kHangs)).Run()),
              testing::ContainsRegex("`tool` hangs[^\n]*\n"
                                     "    it waits forever, because the call has no timeout\n"
                                     "  replay: "));
}

TEST_P(Sweeping, AShareWhoseOnlyFaultIsSkippedHasNoFindings) {
  const SweepResult result = Of("sleep 1").Expect("returns 0", Succeeded()).Run(4, 8);
  EXPECT_THAT(result.skipped, ElementsAre(FaultIn("sleep", Fault::kPrintsNothing)));
  EXPECT_THAT(result, HasNoFindings());
}

TEST_P(Sweeping, FailsWhenThereIsNothingToCheck) {
  EXPECT_THROW(Of("sleep 1").Run(), Error);
  EXPECT_THROW(Of(":").Expect("returns 0", Succeeded()).Run(), Error);
  EXPECT_THROW(Of(":").Allow("unknown", testing::_, "why"), Error);
  EXPECT_THAT(Of("sleep 1; false").Expect("a", Succeeded()).Allow("a", testing::_, "why").Run(),
              testing::Not(HasNoFindings()));
  EXPECT_THAT(
      Of("sleep 1").Expect("a", testing::_).Allow("a", testing::_, "why").Run().idle_allowances,
      ElementsAre("'a', as why"));
}

TEST(FaultEnumeration, NamesDependOnNeitherOrderNorTemporaryNames) {
  const auto run = [](const std::string& name, bool swapped) {
    Journal calls{{"grep", {"a", "/t/x." + name}}, {"grep", {"b", "/t/x." + name}}};
    if (swapped) std::swap(calls[0], calls[1]);
    return calls;
  };
  const auto ids = [](const std::vector<Fault>& faults) {
    std::vector<std::string> all;
    all.reserve(faults.size());
    for (const Fault& fault : faults) all.push_back(fault.id());
    return all;
  };
  const std::vector<Fault> faults = ListFaults(run("Ab1", false), run("c2D", true));
  EXPECT_EQ(faults.back().Cause(), "grep b '/t/x.<*>'");
  EXPECT_EQ(ids(faults), ids(ListFaults(run("xyz", true), run("123", true))));
  EXPECT_TRUE(ArgsMatch(faults.back().args, {"b", "/t/x.Q"}));
  EXPECT_FALSE(ArgsMatch(faults.back().args, {"b", "/t/y.Q"}));
}

}  // namespace
}  // namespace whelk
