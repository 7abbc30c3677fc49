// Tests `--test-command`, the test filters of `whelk mutate`, and sources that shfmt reads in part.
#include <whelk/process/confine/confinement.hpp>
#include <whelk/support/text.hpp>

#include "../scratch_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class AnyProject : public ScratchProject {
 protected:
  AnyProject() {
    Write("lib/name.sh", "valid() {\n  [ -n \"$1\" ] || return 2\n}\n");
    Write("check.sh", ". \"${0%/*}/lib/name.sh\"\nvalid a && ! valid ''\n");
  }

  Execution Mutate(const std::string& flags) const {
    return Sh(R"(exec "$WHELK" mutate --unconfined )" + flags);
  }

  void Declare(const std::string& killer) const {
    Write("m.toml",
          "[[mutant]]\nname = 'accepts-nobody'\nfile = 'lib/name.sh'\nfind = 'return 2'\n"
          "replace = ':'\nkilled_by = ['" +
              killer + "']\n");
  }
};

class TestCommands : public AnyProject {};

TEST_F(TestCommands, KillGeneratedMutantsAndLeaveOthers) {
  EXPECT_THAT(Mutate("--generate lib --test-command 'sh ./check.sh' --json ../r.json"),
              Exits(1, "4 killed, 1 survived"));
  EXPECT_THAT(Sh(R"("$WHELK" merge ../r.json)"), Exits(1, "4 killed, 1 survived"));
}

TEST_F(TestCommands, MayUseARunnerInTheHomeDirectoryWhichStaysHiddenOtherwise) {
  if (Confinement::Detect()->name() != "bubblewrap") GTEST_SKIP() << "only bubblewrap hides HOME";
  Write("../runner/main", "#!/bin/sh\n. \"$0.lib\"\n");
  Write("../runner/main.lib", "! cat \"$HOME/at-top\" && sh ./check.sh\n");
  Write("../at-top", "#!/bin/sh\n");
  Sh("chmod +x ../at-top ../runner/main");
  const std::string mutate = R"("$WHELK" mutate --generate lib --test-command )";
  EXPECT_THAT(Sh(mutate + R"("$HOME/runner/main")"), Exits(1, "4 killed"));
  EXPECT_THAT(Sh(mutate + R"("$HOME/at-top")"), Exits(3, "`readable`"));
}

TEST_F(TestCommands, AreNamedByTheirTextAndMayComeFromTheProjectFile) {
  Declare("sh ./check.sh");
  Write("whelk.toml",
        "[mutate]\nmutants = ['m.toml']\ntest_commands = ['true', 'sh ./check.sh']\n");
  EXPECT_THAT(Sh(R"(cd lib && "$WHELK" mutate --unconfined)"), Exits(0, "by sh ./check.sh\n"));
  EXPECT_THAT(Mutate("--test-command true"), Exits(1, "no test is called `sh ./check.sh`"));
  Write("whelk.toml", "[mutate]\ntest_commands = [' ']\n");
  EXPECT_THAT(Mutate(""), Exits(2, "has an empty command"));
}

TEST_F(TestCommands, StartInTheCopyOfTheWorkingDirectory) {
  Declare("sh ../check.sh");
  Write("whelk.toml", "[mutate]\nmutants = ['m.toml']\n");
  EXPECT_THAT(Sh(R"(cd lib && "$WHELK" mutate --unconfined --test-command 'sh ../check.sh')"),
              Exits(0, "1 killed"));
}

TEST_F(TestCommands, ThatNameTheProjectByAnAbsolutePathRunTheCopy) {
  EXPECT_THAT(Mutate(R"(--generate lib --min-score 1 --test-command "sh '$PWD/check.sh'")"),
              Exits(0, " killed"));
}

TEST_F(TestCommands, MustPassUnmutated) {
  EXPECT_THAT(Mutate("--generate lib --test-command 'echo bro\"\"ken >&2; exit 7'"),
              AllOf(Exits(3, "broken"), Exits(3, "ended with status 7")));
}

TEST_F(TestCommands, AreNotAnsweredFromTheCacheOnceAFileThatTheyNameAppears) {
  const std::string command = ". ./lib/name.sh; valid \"\" || exit 0; [ -e lenient ]";
  Declare(command);
  const std::string flags = "--mutants m.toml --test-command " + ShellQuote(command);
  EXPECT_THAT(Mutate(flags), Exits(0, "1 killed"));
  Write("lenient", "");
  EXPECT_THAT(Mutate(flags), Exits(1, "1 survived"));
}

TEST_F(TestCommands, BecomeTheKillersOfAnAddedMutant) {
  EXPECT_THAT(Sh(R"(sed 's/return 2/:/' lib/name.sh | diff -u --label a/lib/name.sh \
                    --label b/lib/name.sh lib/name.sh - |
                    "$WHELK" add x --unconfined --to m.toml --test-command 'sh ./check.sh')"),
              Exits(0, "--test-command 'sh ./check.sh'"));
  EXPECT_THAT(ReadFile(root / "m.toml"), HasSubstr(R"(killed_by = ["sh ./check.sh"])"));
}

TEST_F(TestCommands, AreSuggestedForAScriptWhichIsNotExecuted) {
  environment["MARK"] = holder.path() / "ran";
  Write("all", "#!/bin/sh\n: >\"$MARK\"\ntrue configtest \"$@\"\n");
  Sh("chmod +x all");
  EXPECT_THAT(Mutate("--generate lib all"),
              AllOf(Exits(2, "give --test-command ./all\n"), Exits(2, "# GoogleTest wrapper")));
  EXPECT_FALSE(std::filesystem::exists(holder.path() / "ran"));
  EXPECT_THAT(Mutate("--generate lib check.sh"), Exits(2, "--test-command 'bash ./check.sh'"));
}

TEST_F(TestCommands, AreNotNeededForAScriptThatShowsItWrapsGoogleTest) {
  environment["PROGRAM"] = WHELK_GREETER_TESTS;
  std::filesystem::create_symlink(WHELK_GREETER_TESTS, root / "lib/program");
  Declare("Greet.RefusesNobod");
  for (const std::string body :
       {R"(exec "$PROGRAM" "$@")", R"sh(exec "$(dirname "$0")/program" "$@")sh",
        R"(exec "${0%/*}/program" "$@")", R"(lib/program "$@")",
        "# GoogleTest wrapper\nexec lib/prog* \"$1\" \"$2\""}) {
    Write("lib/wrapper", "#!/bin/sh\n" + body + '\n');
    Sh("chmod +x lib/wrapper");
    EXPECT_THAT(Mutate("--mutants m.toml lib/wrapper"), Exits(1, "mean `Greet.RefusesNobody`"))
        << body;
  }
}

TEST_F(TestCommands, AreReportedByWhelkRun) {
  const std::string run = R"("$WHELK" run --test-command true --test-command 'echo why; false' )";
  EXPECT_THAT(Sh(run), AllOf(Exits(1, "1..2\nok 1 true\nnot ok 2 echo why; false\n# why\n"),
                             Exits(1, "whelk run --test-command 'echo why; false'")));
  EXPECT_THAT(Sh(run + "-f true"), Exits(0, "1..1\nok 1 true\n"));
  EXPECT_THAT(Sh(run + "-F junit"), Exits(1, R"(tests="2" failures="1")"));
  EXPECT_THAT(Sh(run + "--count"), Exits(0, "2\n"));
  EXPECT_THAT(Sh(run + "-f none"), Exits(1, "leave out every test command"));
  EXPECT_THAT(Sh(run + "lib"), Exits(1, "cannot be combined with the path lib"));
}

TEST_F(TestCommands, GetCoverageWithoutTheRunnersOwnFiles) {
  Write("lib/shunit2", "#!/bin/sh\nvalid a\n");
  Write("name_test.sh", ". lib/name.sh\n. lib/shunit2\n");
  std::filesystem::remove(root / "check.sh");
  EXPECT_THAT(Sh(R"("$WHELK" run --coverage ../c --test-command 'sh name_test.sh')"),
              Exits(0, "1 of 1 line ran"));
  EXPECT_THAT(ReadFile(root / "../c/lcov.info"),
              AllOf(HasSubstr("SF:lib/name.sh"), HasSubstr("DA:2,1")));
}

class CoverageScopes : public AnyProject {
 protected:
  Execution Cover(const std::string& generate) const {
    Write("whelk.toml", "[mutate]\ngenerate = [" + generate + "]\n");
    Write("lib/settings", "A=1\n");
    Write("helpers/load.bash", "B=1\n");
    Write("a.bats", "load helpers/load\n@test a { . lib/settings; sh ./check.sh; }\n");
    return Sh(R"("$WHELK" run --coverage ../c a.bats >&2 && sed -n 's/^SF://p' ../c/lcov.info)");
  }
};

TEST_F(CoverageScopes, AreTheSourcesThatTheProjectFileNames) {
  EXPECT_EQ(Cover("'lib'").out, "lib/name.sh\nlib/settings\n");
  EXPECT_EQ(Cover("'*.sh', 'lib/settings'").out, "check.sh\nlib/settings\n");
}

TEST_F(CoverageScopes, ThatMatchNothingAreAWarning) {
  const Execution run = Cover("'gone'");
  EXPECT_THAT(run, Exits(0, "nothing matches `gone`"));
  EXPECT_EQ(run.out, "check.sh\nhelpers/load.bash\nlib/name.sh\nlib/settings\n");
}

class MutateFilters : public AnyProject {
 protected:
  MutateFilters() {
    environment["MARK"] = holder.path() / "ran";
    Write("a.bats", R"(# bats test_tags=daemon
@test "asks the daemon" { : >"$MARK"; false; }
@test "prepares" { : >"$BATS_FILE_TMPDIR/ready"; }
@test "checks names" { [ -e "$BATS_FILE_TMPDIR/ready" ]; sh ./check.sh; }
)");
  }
};

TEST_F(MutateFilters, LeaveOutATestEvenWhereALaterOneNeedsItsPredecessors) {
  Declare("checks names");
  for (const std::string filter :
       {"--filter-tags '!daemon'", "--negative-filter daemon", "-f '^(prepares|checks)'"}) {
    EXPECT_THAT(Mutate("--mutants m.toml a.bats " + filter), Exits(0, "1 killed")) << filter;
    EXPECT_FALSE(std::filesystem::exists(holder.path() / "ran")) << filter;
  }
}

TEST_F(MutateFilters, IgnoreANamedMutantWhoseKillerIsLeftOut) {
  Declare("asks the daemon");
  EXPECT_THAT(Mutate("--mutants m.toml a.bats -f prepares"), Exits(0, "1 ignored"));
}

TEST_F(MutateFilters, MustBeValidAndLeaveATest) {
  EXPECT_THAT(Mutate("--generate lib a.bats -f absent"), Exits(2, "leave out every test"));
  EXPECT_THAT(Mutate("--generate lib a.bats -f '('"), Exits(2, "not a valid regular expression"));
}

TEST_F(MutateFilters, ThatDifferKeepShardsFromMerging) {
  const std::string flags = "--generate lib --test-command true --test-command 'sh ./check.sh' ";
  Mutate(flags + "-f true --shard 1/2 --json ../1.json");
  Mutate(flags + "-f check --shard 2/2 --json ../2.json");
  EXPECT_THAT(Sh(R"("$WHELK" merge ../1.json ../2.json)"), Exits(2, "../2.json"));
  Mutate(flags + "-f true --shard 2/2 --json ../2.json");
  EXPECT_THAT(Sh(R"("$WHELK" merge ../1.json ../2.json)"), Exits(1, "not covered"));
}

class RefusedCode : public AnyProject {};

TEST_F(RefusedCode, CostsOneStatementWithAWarning) {
  Write("lib/name.sh",
        "valid() {\n  : \"$((cd / && pwd) 2>&1)\"\n  [ -n \"$1\" ] || return 2\n}\n");
  const std::string warning = "lib/name.sh:2: shfmt cannot read this statement";
  EXPECT_THAT(Mutate("--generate lib --min-score 1 --test-command 'bash ./check.sh'"),
              AllOf(Exits(0, warning), Exits(0, " killed")));
  EXPECT_THAT(Sh(R"("$WHELK" run --coverage ../c --test-command 'bash ./check.sh')"),
              Exits(0, warning));
  EXPECT_THAT(ReadFile(root / "../c/lcov.info"), HasSubstr("DA:2,2\nDA:3,2\n"));
}

}  // namespace
}  // namespace whelk
