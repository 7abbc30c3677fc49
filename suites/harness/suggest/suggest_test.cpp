// Tests `whelk mutate --suggest`, by running the files that it writes.
#include <whelk/process/confine/confinement.hpp>
#include <whelk/support/text.hpp>

#include "../scratch_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Suggest : public ScratchProject {
 protected:
  // The scripts are harmless, so these tests also run where there is no confinement.
  Execution Mutate(const std::string& flags) const {
    return Sh(R"("$WHELK" mutate --unconfined --generate lib --operators drop-guard )" + flags);
  }

  // Suggests tests for the function `f`, which one test calls, and checks that they pass.
  std::string SuggestFor(const std::string& body, const std::string& test = "f",
                         const std::string& flags = "") const {
    Write("lib/f.sh", "f() {\n" + body + "\n}\n");
    Write("test/f.bats", "@test works {\n  . lib/f.sh\n  " + test + "\n}\n");
    EXPECT_THAT(Mutate(flags + " --suggest test/new.bats test"), Exits(1, "added "));
    EXPECT_THAT(Sh(R"("$WHELK" run --strict test/new.bats )" + flags), Exits(0, "ok 1"));
    return Suggested();
  }

  std::string Suggested() const { return ReadFile(root / "test/new.bats"); }
};

TEST_F(Suggest, WritesATestForEachGuardInsideConfinement) {
  if (Confinement::Detect()->name().empty()) GTEST_SKIP() << "no confinement works here";
  std::filesystem::copy(WHELK_SOURCE_DIR "/fixtures/publish", root,
                        std::filesystem::copy_options::recursive);
  const std::string command = R"("$WHELK" mutate --virtual-time --generate lib )"
                              "--operators drop-guard,unwrap-timeout --suggest test/new.bats test";

  EXPECT_THAT(Sh(command), Exits(1, R"(added 5 tests to test/new.bats, killing 5 of 5 survivors:
  publish returns 3 when mkdir fails
    lib/publish.sh:4: drop `|| return 3`
)"));

  EXPECT_THAT(Suggested(), HasSubstr(R"(# Kills a mutant of lib/publish.sh: drop `|| return 3`
@test "publish returns 3 when mkdir fails" {
  echo hello >page.html
  whelk_fault mkdir fails

  run publish page.html site

  [ "$status" -eq 3 ]
}
)"));
  EXPECT_THAT(Sh(command), Exits(0, "no test to suggest"));
}

TEST_F(Suggest, WritesPosixTestsThatKeepTheScriptsTextAsText) {
  const std::string body = R"sh(uname >/dev/null || echo '-$(touch x) `touch x` "\*'; echo end)sh";
  for (const char* shell : {"bash", "dash", "busybox"}) {
    const std::string flags = std::string("--nounset --shell ") + shell;
    EXPECT_THAT(SuggestFor(body, "run f", flags), HasSubstr(R"sh("-\$(touch x) \`touch x\` )sh"));
    EXPECT_THAT(Mutate(flags + " test"), Exits(0, "1 killed")) << shell;
    EXPECT_FALSE(std::filesystem::exists(root / "x"));
    std::filesystem::remove(root / "test/new.bats");
  }
}

TEST_F(Suggest, AssertsOnFilesThroughTheTestsVariablesAndNeverOnDates) {
  EXPECT_THAT(
      SuggestFor(R"sh(uname >"$1/log" 2>&1 || echo "no name at $(date +%F)" >"$1/log"; true)sh",
                 "dir=$(mktemp -d)\n  out=$(f \"$dir\")\n  [ -z \"$out\" ]\n  rm -r \"$dir\""),
      HasSubstr("  run f \"$dir\"\n\n  [ \"$status\" -eq 0 ]\n"
                "  grep -Fq \"no name at\" \"$dir/log\"\n  rm -r \"$dir\"\n}"));
}

TEST_F(Suggest, RemovesWhatTheSetUpLeavesInTheProject) {
  EXPECT_THAT(SuggestFor("command -v timeout || return 3", R"sh(touch "$BATS_TEST_DIRNAME/flag"
  run f
  rm "$BATS_TEST_DIRNAME/flag"
  later=$BATS_TEST_TMPDIR
  rm -f "$later/flag")sh"),
              AllOf(HasSubstr("when timeout is missing"), Not(HasSubstr("later"))));
  EXPECT_FALSE(std::filesystem::exists(root / "test/flag"));
}

TEST_F(Suggest, NamesTheFaultsOfTheExistingTestToo) {
  EXPECT_THAT(SuggestFor("if ! uname; then id || return 3; fi",
                         "bats_load_library whelk; whelk_fault uname fails; run f"),
              HasSubstr("f returns 3 when id fails and uname fails"));
}

TEST_F(Suggest, FollowsAValueToTheMockFunctionThatProducedIt) {
  EXPECT_THAT(SuggestFor("rows=$(list)\n[ -n \"$rows\" ] || return 7", "list() { echo a; }\n  f"),
              HasSubstr("@test \"f returns 7 when list fails\""));
}

TEST_F(Suggest, ChangesVariablesArgumentsAndTheTestsOwnFiles) {
  EXPECT_THAT(SuggestFor(R"sh([ "${MODE-}" != dry ] || return 2
[ "$1" != --help ] || return 3
[ -f "$1" ] || return 4
[ -f lib/f.sh ] || return 5)sh",
                         R"sh(touch "$BATS_TEST_TMPDIR/in"; f "$BATS_TEST_TMPDIR/in")sh"),
              AllOf(HasSubstr("MODE=dry run f"), HasSubstr("run f --help"),
                    HasSubstr("returns 4 when in is missing"), Not(HasSubstr("returns 5"))));
}

TEST_F(Suggest, StubsAToolThatOnlyTheNewPathCalls) {
  EXPECT_THAT(SuggestFor("[ \"$1\" != --help ] || { absent-pager; return; }\necho done", "f a"),
              AllOf(HasSubstr("whelk_stub absent-pager\n"), Not(HasSubstr("127"))));
}

TEST_F(Suggest, StubsAMissingToolWhoseErrorIsDiscarded) {
  EXPECT_THAT(SuggestFor(R"sh([ "$1" != --help ] || { absent-pager 2>/dev/null; return; }
[ "$1" = a ] || absent-editor
echo done)sh",
                         "f a"),
              HasSubstr("  whelk_stub absent-pager\n\n  run f --help\n"));
}

TEST_F(Suggest, ChangesAnArgumentFromWhichTheValueIsDerived) {
  EXPECT_THAT(SuggestFor(R"sh(force=
case $1 in -f) force=1; shift ;; esac
if [ $# -ne 1 ]; then return 1; fi
package=$1
IFS=/ read -r owner name <<<"$package"
[ -n "$force" ] || return 2
[ -n "$package" ] || return 3
[ -n "$owner" ] || return 4
[ -n "$name" ] || return 5)sh",
                         "f -f ann/tool"),
              AllOf(HasSubstr("f returns 2 without -f"), HasSubstr("run f -f ''\n"),
                    HasSubstr("run f -f /tool\n"), HasSubstr("run f -f ann/\n")));
}

TEST_F(Suggest, TakesValuesFromTheOtherChecksOfAList) {
  EXPECT_THAT(SuggestFor(R"sh(if [ "$1" = -f ] || [ "$1" = --force ]; then shift; fi
echo "$1")sh",
                         R"sh([ "$(f -f a)" = a ])sh"),
              HasSubstr("run f --force"));
}

TEST_F(Suggest, ChangesProjectFilesOnlyInDirectoriesThatTheTestMakes) {
  Write("state/kept", "");
  EXPECT_THAT(SuggestFor(R"sh([ ! -f "$1/lock" ] || return 3
[ ! -f state/lock ] || return 4
[ -f state/kept ] || return 5)sh",
                         R"sh(mkdir -p "$BATS_TEST_DIRNAME/tmp"; f "$BATS_TEST_DIRNAME/tmp")sh"),
              AllOf(HasSubstr("returns 3 when lock exists"), Not(HasSubstr("state/"))));
  EXPECT_FALSE(std::filesystem::exists(root / "test/tmp/lock"));
}

// Without its path, the code would use the user's own files when the test runs unconfined.
TEST_F(Suggest, TakesAPathAwayOnlyIfTheCodeThenFails) {
  EXPECT_THAT(SuggestFor(R"sh([ -n "$OUT" ] || return 3
[ -n "$CACHE" ] || echo "using ~/.cache"
[ $# -gt 0 ] || echo "using the working directory"
true)sh",
                         R"sh(OUT=$BATS_TEST_TMPDIR CACHE=$BATS_TEST_TMPDIR; f "$OUT")sh"),
              AllOf(HasSubstr("OUT='' run f"), Not(HasSubstr("prints"))));
  EXPECT_THAT(Mutate("--suggest test/new.bats test"), Exits(1, "could change your own files"));
}

TEST_F(Suggest, BreaksAToolThatTheCodeLooksUpAndThenRuns) {
  EXPECT_THAT(SuggestFor(R"sh(tool=$(command -v uname)
name=$("$tool")
[ -n "$name" ] || return 3)sh"),
              HasSubstr("f returns 3 when uname fails"));
}

TEST_F(Suggest, QuotesOnlyThePlainWordsOfAMessageInATitle) {
  EXPECT_THAT(SuggestFor(R"sh(uname || echo "my-tool: host \`a' has no name"
[ -n "${DEBUG-}" ] && set -x
true)sh",
                         "run f"),
              AllOf(HasSubstr("\"f prints 'host a has no name' when uname fails\""),
                    HasSubstr("\"f does not trace its commands\"")));
}

TEST_F(Suggest, NeverAssertsOnTextThatDiffersInEachRunOfTheMutant) {
  EXPECT_THAT(SuggestFor(R"sh(echo start
uname >/dev/null || return 0
tr -dc a-f </dev/urandom | head -c 12; echo
touch "$BATS_TEST_TMPDIR/done")sh",
                         "run f"),
              HasSubstr("f leaves no done when uname fails"));
}

TEST_F(Suggest, CallsTheCodeDirectlyIfOnlyErrexitShowsTheGuard) {
  EXPECT_THAT(SuggestFor("uname || true\necho done"), HasSubstr("f carries on when uname fails"));
}

TEST_F(Suggest, AssertsOnCallsAndOnTime) {
  EXPECT_THAT(SuggestFor("uname || notify\nid || sleep 60\ntrue",
                         "bats_load_library whelk; whelk_stub notify; run f", "--virtual-time"),
              AllOf(HasSubstr("f calls notify once when uname fails"),
                    HasSubstr("f takes at least 30 seconds when id fails")));
}

TEST_F(Suggest, GivesEachTestTheSetUpOfItsOwnFile) {
  Write("lib/f.sh", "f() { uname || return 3; }\ng() { id || return 4; }\n");
  Write("test/helper.bash", "setup() { . lib/f.sh; }\n");
  Write("test/f.bats", "load helper\n@test f { f; }\n");
  Write("test/deep/g.bats",
        "setup() { . \"$BATS_TEST_DIRNAME/../../lib/f.sh\"; }\n@test g { g; }\n");

  EXPECT_THAT(Mutate("--suggest more/new.bats test"), Exits(1, "killing 2 of 2"));

  EXPECT_THAT(Mutate("more"), Exits(0, "2 killed"));
}

TEST_F(Suggest, OnlyAppendsToItsFile) {
  const std::string edited =
      ReplaceAll(SuggestFor("uname || return 3"), "f returns 3", "mine") + "# no newline";
  Write("test/new.bats", edited);
  EXPECT_THAT(Mutate("--suggest test/new.bats test/f.bats"), Exits(1, "already kills 1 survivor"));
  EXPECT_EQ(Suggested(), edited);

  Write("lib/f.sh", "f() {\nuname || return 3\nid || return 4\n}\n");
  EXPECT_THAT(Mutate("--suggest test/new.bats test"), Exits(1, "added 1 test"));

  EXPECT_THAT(Suggested(), StartsWith(edited + '\n'));
  EXPECT_THAT(Mutate("test"), Exits(0, "2 killed"));
}

TEST_F(Suggest, DropsATestThatFailsInTheNewFile) {
  Write("lib/f.sh", "f() { uname || return 3; }\n");
  Write("test/f.bats", R"(@test a { [ "${BATS_TEST_FILENAME##*/}" = f.bats ]; . lib/f.sh; f; })");
  EXPECT_THAT(Mutate("--suggest test/new.bats test"), Exits(1, "does not hold in the new file"));
  EXPECT_FALSE(std::filesystem::exists(root / "test/new.bats"));
}

TEST_F(Suggest, RefusesAFileThatIsNotItsOwn) {
  Write("lib/f.sh", "f() { uname || return 3; }\n");
  Write("test/f.bats", "@test a { . lib/f.sh; f; }\n");
  EXPECT_THAT(Mutate("--suggest test/f.bats test"), Exits(2, "whelk did not write test/f.bats"));
  EXPECT_THAT(Mutate("--suggest lib/f.sh test"), Exits(2, "ends in .bats"));
  EXPECT_THAT(Mutate("--suggest ../a.bats test"), Exits(2, "outside the project"));
  EXPECT_THAT(Mutate("--suggest a.bats --json a.bats test"), Exits(2, "would overwrite"));
}

TEST_F(Suggest, ReportsTheFaultForATestCommand) {
  Write("lib/f.sh", "f() {\n  command -v id >/dev/null || return 2\n  uname || return 3\n}\n");
  Write("lib/main.sh", "#!/bin/sh\n. lib/f.sh\nf\nid || echo 'no id'\n");
  const Execution run = Mutate("--suggest new.bats --test-command 'sh lib/main.sh'");
  EXPECT_THAT(run, Exits(1, "when uname fails, f returns 3, and the mutant returns 1"));
  EXPECT_THAT(run, Exits(1, "when id is missing, f returns 2, and the mutant returns 0"));
  EXPECT_THAT(run, Exits(1, "when id fails, main.sh returns 0, and the mutant returns 1"));
  EXPECT_FALSE(std::filesystem::exists(root / "new.bats"));
}

TEST_F(Suggest, AssertsTheMessageOfALogLineWithoutItsTime) {
  EXPECT_THAT(SuggestFor(R"sh(uname >/dev/null || echo "[$(date '+%F %T')] no name"; :)sh"),
              AllOf(HasSubstr(R"(*"no name"*)"), HasSubstr("Run it with `whelk run`")));
}

TEST_F(Suggest, CopiesTheTestWithTheLeastSetUp) {
  Write("lib/f.sh", "f() { uname || return 3; }\n");
  Write("test/f.bats", R"sh(setup() { . lib/f.sh; }
@test short {
  OTHER=1
  run f
}
@test long {
  run f
  [ "$status" -eq 0 ] && [ -n "$output" ]
}
)sh");
  EXPECT_THAT(Mutate("--suggest test/new.bats test"), Exits(1, "added 1 test"));
  EXPECT_THAT(Suggested(), Not(HasSubstr("OTHER")));
}

}  // namespace
}  // namespace whelk
