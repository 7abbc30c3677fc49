// Tests that each finding of a sweep has the line of its call, or says that the line is unknown.
#include <map>

#include <whelk/testing/testing.hpp>

#include "sweep_command.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::Not;
using Places = std::map<std::string, std::string>;

// Each call of `tool` has the number of its line as an argument.
constexpr const char* kCallsOfEveryForm = R"sh(tool 1 | tool 1b |
  tool 2
x=$(tool 3
  tool 4)
y=`tool 5`
tool 6 & tool 6b; wait
in_function() {
  tool 8 "$(
    tool 9)"
}
if in_function; then :; fi
read -r x <<END
$(tool 13)
END
trap 'tool 15' EXIT
eval 'tool 16'
>/dev/null A=$x \
  timeout 5 tool 18
(exec tool 19)
name=tool; command "$name" 20
case x in x) ! tool 21 ;; esac
)sh";

class LocatedSweep : public ShellTest {
 protected:
  LocatedSweep() { box.Stub("tool", Reply().Out("x\n")); }

  // Returns the location of each call of `tool`, by its first argument and its occurrence.
  Places Locate(const std::function<RunResult()>& scenario) {
    Sweep sweep(box, scenario);
    sweep.Expect("ends", testing::Field(&RunResult::ending, RunResult::Ending::kExited));
    sweep.Expect("takes no time", testing::Field(&RunResult::elapsed, Duration()));
    const SweepResult result = sweep.Only(FaultIn("tool", Fault::kHangs)).Run();
    Places places;
    for (const auto& [fault, violation] : result.findings) {
      const CallLocation at = result.LocationOf(fault);
      places[fault.args.at(0) + std::string(fault.occurrence - 1, '+')] =
          (at.exact ? "" : "?") + (at.line == 0 ? "" : at.file + ':' + std::to_string(at.line)) +
          (at.caller.empty() ? "" : " from " + at.caller);
    }
    return places;
  }

  Places LocateIn(const std::string& script) {
    box.Stage("s.sh", script);
    return Locate([&] { return box.Run("s.sh"); });
  }
};
WHELK_TEST_IN_ALL_SHELLS(LocatedSweep);

TEST_P(LocatedSweep, EachFormOfCallHasItsOwnLine) {
  const Places places = LocateIn(kCallsOfEveryForm);
  EXPECT_EQ(places.size(), 17U);
  for (const auto& [argument, place] : places)
    EXPECT_EQ(place, "s.sh:" + std::to_string(std::stoi(argument)));
}

TEST_P(LocatedSweep, CallsThatLookAlikeKeepTheirLinesWhicheverComesFirst) {
  EXPECT_EQ(LocateIn("{ i=0; while [ $((i += 1)) -lt 2000 ]; do :; done; tool a; } >/dev/null |\n"
                     "  tool a\n"
                     "tool a\n"),
            (Places{{"a", "s.sh:1"}, {"a+", "s.sh:2"}, {"a++", "s.sh:3"}}));
}

TEST_P(LocatedSweep, AWrapperGivesTheLineThatNamesTheTool) {
  EXPECT_EQ(LocateIn("bounded() {\n  timeout 5 \"$@\"\n}\nbounded tool a\n"),
            (Places{{"a", "s.sh:2 from s.sh:4"}}));
}

TEST_P(LocatedSweep, AWrapperOfOneToolGivesTheLineThatHasTheArguments) {
  EXPECT_EQ(LocateIn(R"sh(t() { tool "$@"; }
retry() { "$@"; }
t a
retry t b
main() { tool c; }
main "$@"
tool d "$@"
)sh"),
            (Places{{"a", "s.sh:1 from s.sh:3"},
                    {"b", "s.sh:1 from s.sh:4"},
                    {"c", "s.sh:5"},
                    {"d", "s.sh:7"}}));
}

TEST_P(LocatedSweep, CodeWithoutProbesGetsNoLine) {
  EXPECT_EQ(LocateIn(R"sh(tool a; code="tool b"
eval "$code"
sh -c "
  tool c"
trap "tool d" USR1
signal() { kill -USR1 $$; }
signal tool
)sh"),
            (Places{{"a", "s.sh:1"}, {"b", "?"}, {"c", "?s.sh:3"}, {"d", "?s.sh:7"}}));
}

TEST_P(LocatedSweep, NoLineComesFromARunThatProbesHaveChanged) {
  EXPECT_EQ(LocateIn("if grep -q '_whel[k]' \"$0\"; then tool b; tool a; else\ntool a; fi\n"),
            (Places{{"a", "?"}}));
}

TEST_P(LocatedSweep, ALibraryOutsideTheSandboxIsProbedInACopy) {
  const TempDir project;
  const std::string root = std::filesystem::canonical(project.path());
  WriteFile(root + "/lib/outer.sh", ". lib/inner.sh\nouter() { tool a; inner; }\n");
  WriteFile(root + "/lib/inner.sh", "\n\ninner() { tool b; }\n");
  box.Source("lib/outer.sh", root);
  EXPECT_EQ(
      Locate([&] { return box.Eval("outer\ntool c"); }),
      (Places{
          {"a", root + "/lib/outer.sh:2"}, {"b", root + "/lib/inner.sh:3"}, {"c", "<Eval>:2"}}));
  EXPECT_EQ(ReadFile(root + "/lib/inner.sh"), "\n\ninner() { tool b; }\n");
}

TEST_F(SweepCommand, FindingsHaveLinesInSourcedLibrariesUnderEachShell) {
  Write("lib/common", "ask() {\n  probe load\n}\n");
  Write("../outside.sh", "outside() {\n  probe disk\n}\n");
  Write("s", ". ./lib/common\n. ../outside.sh\nask\noutside\nprobe users\n");
  for (const std::string shell : {"bash", "dash", "busybox sh"}) {
    EXPECT_THAT(Sweep("--allow-any-status --unconfined -- " + shell + " s"),
                AllOf(Exits(1, "  lib/common:2: `probe load` hangs\n"),
                      Exits(1, "  s:5: `probe users` hangs\n"),
                      Exits(1, "  line unknown, during s:4: `probe disk` hangs\n")))
        << shell;
  }
  const nlohmann::json findings = Report()["findings"];
  EXPECT_EQ(findings[0]["line"], nullptr);
  EXPECT_EQ(findings[0]["during"], "s:4");
  EXPECT_EQ(findings[1]["file"], "lib/common");
  EXPECT_EQ(findings[1]["line"], 2);
}

TEST_F(SweepCommand, AMissingToolIsShownAtTheCallWhoseFailureMatters) {
  Write("s.sh", "probe a\nprobe b\n");
  const Execution run = Sweep("--allow-hang -- sh s.sh");
  EXPECT_THAT(run.out,
              testing::ContainsRegex("s.sh:2: `probe b` fails[^\n]*, or is not on PATH\n"));
  // The run without the tool may end earlier, so it is not the example.
  EXPECT_THAT(run, Exits(1, "--only probe:fails:"));
}

TEST_F(SweepCommand, WithoutShfmtTheLinesAreUnknownAndTheReportSaysWhy) {
  Write("s.sh", "probe\n");
  Sh("mkdir bin; cp probe bin");
  EXPECT_THAT(
      Sh(R"(PATH=$PWD/bin "$WHELK" sweep --unconfined -- /bin/sh s.sh)"),
      AllOf(Exits(1, "line unknown: `probe`"), Exits(1, "install shfmt"), Not(Exits(1, "s.sh:1"))));
}

}  // namespace
}  // namespace whelk
