// --pairs and --always-fails: the faults that reach recovery code and the end of a retry loop.
#include <set>

#include <whelk/support/error.hpp>
#include <whelk/testing/testing.hpp>

#include "sweep_command.hpp"

namespace whelk {
namespace {

class Recovering : public testing::Test {
 protected:
  Sweep Of(const std::string& script) {
    Sweep sweep(box, [this, script] { return box.Eval(script); });
    return sweep.Expect("ok", Succeeded()).Only(FaultIn(testing::_, Fault::kFails));
  }

  static std::set<std::string> Findings(const SweepResult& result) {
    std::set<std::string> findings;
    for (const Finding& finding : result.findings)
      findings.insert(testing::PrintToString(finding.fault));
    EXPECT_THAT(result.unreached, testing::IsEmpty());
    return findings;
  }

  Sandbox box;
  Stub fetch{box, "fetch"};
  Stub alert{box, "alert"};
};

TEST_F(Recovering, ASecondFaultGoesOnlyToCallsThatTheFirstCauses) {
  const std::string script =
      R"sh(t=$(mktemp) || exit 0; fetch "$t" || alert "failed $$"; alert done || :)sh";
  EXPECT_THAT(Of(script).Run(), HasNoFindings());
  Sweep sweep = Of(script).TryPairs();
  const SweepResult result = sweep.Run();
  EXPECT_EQ(result.tried, 3U + 1U);
  ASSERT_EQ(result.findings.size(), 1U);
  const Fault& pair = result.findings[0].fault;
  EXPECT_EQ(pair.Cause(), "alert 'failed <*>'");
  EXPECT_EQ(pair.first->tool, "fetch");
  EXPECT_THAT(sweep.Replay(pair.id()),
              HasStderr("fetch: Input/output error\nalert: Input/output error\n"));
  EXPECT_THROW(sweep.Replay(pair.first->id() + "+alert:fails:0"), Error);
  EXPECT_THAT(sweep.Allow("ok", FaultIn("fetch"), "a test").Run(), HasNoFindings());
}

TEST_F(Recovering, TheNewCallIsTheRetryAndNotALaterCallLikeIt) {
  const SweepResult result = Of("fetch ||\n  fetch\nfetch || :").TryPairs().Run();
  EXPECT_THAT(Findings(result),
              testing::ElementsAre(
                  "`fetch` fails with a message on call 2, after `fetch` fails with a message"));
  EXPECT_EQ(result.tried, 2U + 1U);
  EXPECT_EQ(result.LocationOf(result.findings.at(0).fault).line, 2U);
}

TEST_F(Recovering, APairDoesNotRepeatTheFindingOfItsFirstFault) {
  const SweepResult result = Of("fetch || { alert; exit 1; }").TryPairs().Run();
  EXPECT_EQ(result.tried, 2U);
  EXPECT_THAT(Findings(result), testing::ElementsAre("`fetch` fails with a message"));
}

TEST_F(Recovering, BothToolsOfAPairCanBeMissing) {
  Sweep sweep = Of("fetch || alert").Only(FaultIn(testing::_, Fault::kMissing)).TryPairs();
  EXPECT_THAT(Findings(sweep.Run()),
              testing::Contains("`alert` is not on PATH, after `fetch` is not on PATH"));
  EXPECT_THAT(box.Eval("fetch; alert"), Succeeded());
}

TEST_F(Recovering, OnlyAToolThatAlwaysFailsExhaustsTheRetries) {
  Sweep sweep = Of("fetch || fetch || fetch").Only(FaultIn("fetch", Fault::kAlwaysFails));
  EXPECT_THAT(sweep.Run(), HasNoFindings());
  EXPECT_THAT(sweep.Replay("fetch:always-fails"), HasCalls(3U, To("fetch")));
  EXPECT_THAT(Findings(sweep.TryAlwaysFails().Run()),
              testing::ElementsAre("`fetch` fails on every call"));
}

TEST_F(SweepCommand, FindsAndReplaysAFaultInRecoveryCode) {
  Write("s.sh", "uname && exit\nid -u || exit 4\n");
  EXPECT_THAT(Sweep("--allow-hang --pairs --quick -- sh s.sh"),
              testing::AllOf(Exits(1, "s.sh:2: `id -u`"), Exits(1, "after `uname` ")));
  const nlohmann::json finding = Report()["findings"][0];
  EXPECT_EQ(finding["fault"]["first"]["tool"], "uname");
  EXPECT_THAT(Sh(finding["replay"].get<std::string>()),
              testing::AllOf(Exits(1, "it exits 4, not 0"), Exits(1, "1 fault tried")));
}

TEST_F(SweepCommand, QuickGivesSecondFaultsTheSameFewKinds) {
  Write("s.sh", "uname || id -u\n:\n");
  EXPECT_THAT(Sweep("--pairs --quick -- sh s.sh"), Exits(0, "left out"));
  // Each tool has three of its eight faults, and two of those of uname lead to id.
  EXPECT_EQ(Report()["tried"], 3 + (2 * 3));
  EXPECT_EQ(Report()["left_out"], 5 + (2 * 5));
}

TEST_F(SweepCommand, AlwaysFailsHasAFlag) {
  Write("s.sh", "command -v uname || exit 0\nuname || uname\n");
  EXPECT_THAT(Sweep("--allow-hang --always-fails -- sh s.sh"),
              Exits(1, "--only uname:always-fails"));
}

}  // namespace
}  // namespace whelk
