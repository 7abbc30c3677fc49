// Tests which faults a sweep tries, which findings it accepts, and how its report folds them.
#include <set>

#include <whelk/sweep/report/sweep_report.hpp>

#include "sweep_command.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;
using testing::UnorderedElementsAre;

class SweepSelection : public SweepCommand {
 protected:
  // Returns the faults of a list in the JSON report, as "ARGUMENTS:KIND".
  std::multiset<std::string> Listed(const std::string& list) const {
    std::multiset<std::string> names;
    const nlohmann::json report = Report();
    for (const auto& entry : report[list]) {
      const auto& fault = entry.contains("fault") ? entry["fault"] : entry;
      names.insert(Join(fault.value("args", std::vector<std::string>()), " ") + ':' +
                   fault["kind"].get<std::string>());
    }
    return names;
  }
};

TEST_F(SweepSelection, OnlyFaultsThatCannotChangeAnythingAreSkippedAndTheyReplay) {
  // The daemon prints after its parent has ended, and `yes` ends only when its pipe closes.
  Write("daemon", "#!/bin/sh\n(/bin/sleep 0.1; echo late) &\n");
  Sh("chmod +x daemon");
  Write("s.sh", R"sh(cat /dev/null; probe a >/dev/null; probe b 2>/dev/null
x=$(daemon); yes | read -r x
cat <s.sh; cat </dev/null; :)sh");
  EXPECT_THAT(Sweep("--allow-hang -- sh s.sh"), Exits(0, "3 faults skipped"));
  EXPECT_THAT(Listed("skipped"),
              UnorderedElementsAre("/dev/null:prints-nothing", "a:prints-nothing", "b:warns"));
  EXPECT_EQ(Report()["complete"], true);
  EXPECT_THAT(Sweep("--only " + Report()["skipped"][0]["id"].get<std::string>() + " -- sh s.sh"),
              Exits(0, "1 fault tried"));
}

TEST_F(SweepSelection, QuickTriesOneCallOfEachToolAtEachLineAndNoLocalHang) {
  Write("s.sh", "for n in a b c; do probe $n | cat; done\nprobe d\neval \"probe e; probe f\"\n");
  EXPECT_THAT(Sweep("--quick --allow-any-status -- sh s.sh"), Exits(1, "left out"));
  EXPECT_THAT(Listed("findings"), UnorderedElementsAre("a:hangs", "d:hangs", "e:hangs", "f:hangs"));
  // Each tool can be missing. Four calls of probe have six faults each, and one of cat has two.
  EXPECT_EQ(Report()["tried"], 2 + (4 * 6) + 2);
}

TEST_F(SweepSelection, FindingsAreFoldedWithTheMostSeriousFirst) {
  Write("s.sh", R"sh(for n in 1 2 3; do probe $n; done
probe 4
uname -s >"$WHELK_ARTIFACTS/name"
cat s.sh | cat; :)sh");
  const std::string command = R"( --check 'test -s "$WHELK_ARTIFACTS/name"' -- sh s.sh)";
  const Execution run = Sweep(command);
  EXPECT_THAT(run.out,
              ContainsRegex("^uname: 5 faults\n  breaks: --check [^\n]*\n"
                            "  s.sh:3: `uname -s` fails with a message, [^\n]*, or is not on PATH\n"
                            "    the check exits 1 after the script exits 0\n  replay: [^\n]*\n\n"
                            "probe: 4 faults\n  breaks: it ends\n"
                            "  s.sh:1: `probe 1` .1 of 3 calls. hangs\n    it waits[^\n]*\n"
                            "  s.sh:2: `probe 4` hangs\n  replay: [^\n]*\n\n"
                            "3 hangs of local tools: cat .s.sh:4 and 1 more., uname .s.sh:3.. "
                            "To accept such hangs, add --allow cat:hangs --allow uname:hangs\n\n"));
  EXPECT_THAT(Sweep("--allow cat:hangs --allow 'uname:*' --allow 'pr*:hangs'" + command),
              AllOf(Exits(0, "no finding\n12 faults allowed\n"), Not(Exits(0, "allowance"))));
}

TEST_F(SweepSelection, SettingsChooseToolsAndAllowFindingsWithReasons) {
  Write("s.sh", "probe; uname\n:\n");
  const std::string allow = "[[sweep.allow]]\nfault = 'probe:hangs'\nreason = 'it is local'\n";
  Write("whelk.toml", "[sweep]\ntools = ['pro*']\n" + allow);
  EXPECT_THAT(Sweep("-- sh s.sh"), Exits(0, "1 fault allowed: it is local\n"));
  EXPECT_EQ(Report()["allowed"][0]["reason"], "it is local");
  EXPECT_THAT(Sweep("--tool uname -- sh s.sh"),
              AllOf(Exits(1, "--allow uname:hangs"), Not(Exits(1, "allowance"))));
  Write("whelk.toml", allow);
  EXPECT_THAT(Sweep("--allow-hang -- sh s.sh"),
              Exits(0, "no fault needs the allowance for probe:hangs (whelk.toml:2)"));
}

TEST_F(SweepSelection, BadChoicesAreRefusedWithTheirCause) {
  EXPECT_THAT(Sweep("--allow grep -- ./sound.sh"), Exits(2, "`grep` is not TOOL:KIND"));
  EXPECT_THAT(Sweep("--allow grep:hang -- ./sound.sh"), Exits(2, "`hang` is not a kind"));
  EXPECT_THAT(Sweep("--tool prob -- ./sound.sh"), Exits(2, "run calls probe, timeout"));
  for (const auto& [entry, message] :
       {std::pair("fault = 'a:hangs'", "whelk.toml:1: missing key `reason`"),
        std::pair("fault = 'a:hangs'\nreason = ' '", "whelk.toml:3: `reason` must say why"),
        std::pair("fault = 'a'\nreason = 'b'", "whelk.toml:2: `a` is not TOOL:KIND")}) {
    Write("whelk.toml", std::string("[[sweep.allow]]\n") + entry);
    EXPECT_THAT(Sweep("-- ./sound.sh"), Exits(2, message));
  }
}

TEST(SweepProgress, GivesTheTimeLeftOnceThereIsARate) {
  EtaEstimator eta;
  EXPECT_EQ(ProgressLine({.faults = 9, .tried = 1}, eta), "1/9 faults tried");
  eta = {};
  eta.Add(EtaEstimator::Clock::now() - std::chrono::minutes(1));
  EXPECT_THAT(ProgressLine({.faults = 9, .tried = 2}, eta),
              testing::StartsWith("2/9 faults tried, about 7m"));
}

}  // namespace
}  // namespace whelk
