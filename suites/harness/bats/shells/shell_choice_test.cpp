// How a file's shells are chosen, and what a POSIX shell says about code that needs bash.
#include <whelk/support/text.hpp>

#include "../bats_project.hpp"

namespace whelk {
namespace {

using ShellChoice = BatsProject;
using testing::HasSubstr;

constexpr const char* kNeedsBash = "@test a { [ -n \"${BASH_VERSION-}\" ]; }\n";

TEST_F(ShellChoice, RunsEachTestInEachShellAndNamesIt) {
  const Execution run = Bats(kNeedsBash, "--shell dash --shell bash --shell dash -j 2");
  EXPECT_THAT(run, Exits(1, "1..2\nnot ok 1 a [dash]\n"));
  EXPECT_THAT(run, Exits(1, "\nok 2 a [bash]\n"));
  EXPECT_THAT(Whelk("--shell dash --shell bash -F junit t.bats").out, HasSubstr("a [dash]"));
  EXPECT_THAT(Whelk("--shell busybox t.bats"), Exits(1, "1..1\nnot ok 1 a\n"));
}

TEST_F(ShellChoice, AFilesCommentOverridesTheFlag) {
  EXPECT_EQ(Bats(std::string("# whelk shells=bash\n") + kNeedsBash, "--shell dash").out,
            "1..1\nok 1 a\n");
  EXPECT_EQ(Bats("# whelk shells=dash, busybox\n@test a { true; }").out,
            "1..2\nok 1 a [dash]\nok 2 a [busybox]\n");
}

TEST_F(ShellChoice, RunsTheSuitesHooksOnceAndTheFilesInEachShell) {
  Write("setup_suite.bash", "setup_suite() { echo \"suite ${BASH_VERSION:+bash}\" >>log; }");
  Given("setup_file() { mkdir \"$BATS_FILE_TMPDIR/a\"; echo file >>log; }\n@test a { true; }");
  EXPECT_THAT(Whelk("--shell dash --shell busybox t.bats"), PassesQuietly());
  EXPECT_THAT(Whelk("--shell dash --shell bash t.bats"), PassesQuietly());
  EXPECT_EQ(Read("log"), "suite \nfile\nfile\nsuite bash\nfile\nfile\n");
}

TEST_F(ShellChoice, RefusesAnUnknownOrMissingShellAndAMissingPrelude) {
  Given(kNeedsBash);
  Write("lib.sh", "f() { [ -n \"$1\" ] || return 1; }\n");
  const std::string unknown = "'zsh' is not a supported shell; use one of dash, bash, busybox";
  EXPECT_THAT(Whelk("--shell zsh t.bats"), Exits(1, unknown));
  EXPECT_THAT(Sh(R"("$WHELK" mutate --generate lib.sh --shell zsh t.bats)").err,
              HasSubstr(unknown));
  EXPECT_THAT(Whelk("t.bats --shell"), Exits(1, "--shell needs NAME"));
  EXPECT_THAT(Whelk("--prelude gone.sh t.bats"), Exits(1, "/gone.sh is not a file"));
  EXPECT_THAT(Sh(R"(PATH=/nowhere "$WHELK" run --shell busybox t.bats)"),
              Exits(1, "install the package"));
  EXPECT_THAT(Bats("\n\n# whelk shells=zsh\n"), Exits(1, "t.bats:2: Error: " + unknown));
  EXPECT_TRUE(std::filesystem::is_empty(temp));
}

TEST_F(ShellChoice, SaysWhatNeedsBashAndFailsOnlyThatTest) {
  Write("lib.sh", "is_a() { [[ $1 == a ]]; }\n");
  Given(R"(
. ./lib.sh
@test lines { run echo a; [ "${lines[0]}" = a ]; }
@test array {
  true
  list=(a b)
}
@test portable { true; }
@test library { is_a a; })");
  for (const std::string shell : {"dash", "busybox"}) {
    const Execution run = Whelk("--shell " + shell + " t.bats");
    EXPECT_THAT(run, Exits(1, "# `${lines[...]}` needs bash"));
    EXPECT_THAT(run, Exits(1,
                           "line 5)\n#   `list=(a b)' failed with status 2\n"
                           "# An array needs bash.\n# This ran under " +
                               shell));
    EXPECT_THAT(run, Exits(1, "\nok 3 portable\n"));
  }
  EXPECT_THAT(Whelk("--shell dash t.bats"), Exits(1, "`[[ ]]` needs bash"));
}

TEST_F(ShellChoice, SaysThatBatsAssertNeedsBash) {
  Write("bats-assert/load.bash", "source \"$(dirname \"${BASH_SOURCE[0]}\")/src/assert.bash\"\n");
  EXPECT_THAT(Bats("load bats-assert/load\n@test a { true; }", "--shell dash"),
              Exits(1, "The library bats-assert needs bash."));
}

TEST_F(ShellChoice, WarnsIfATestPassesInSpiteOfCodeThatNeedsBash) {
  const char* text = "@test a { if [[ a == a ]]; then false; fi; }";
  EXPECT_THAT(Bats(text, "--shell dash"), Exits(0, "WW06: the test at t.bats, line 1"));
  EXPECT_THAT(Bats(text, "--shell dash --strict"), Exits(1, "`[[ ]]` needs bash"));
}

TEST_F(ShellChoice, ShowsTheValuesOfBashsOwnChecksButNotAsBats) {
  Given(R"sh(
@test 'a' { run echo a; i='a[$(touch ran)]'; [[ ${lines[0]} == b && ${lines[i]} ]]; }
@test b { n=3; (( n > 4 )); }
@test 'c' { x=global; shadows() { local x=own; ! [ "$x" = own ]; }; shadows; })sh");
  const Execution run = Whelk("t.bats");
  EXPECT_THAT(run, Exits(1, "#   lines[0]=a\n"));
  EXPECT_THAT(run, Exits(1, "#   n=3\n"));
  EXPECT_THAT(run.out, testing::Not(HasSubstr("#   x=")));
  EXPECT_FALSE(std::filesystem::exists(root / "ran"));
  EXPECT_THAT(Sh(R"(ln -s "$WHELK" bats && ./bats t.bats)").out,
              testing::AllOf(HasSubstr("not ok 2 b"), testing::Not(HasSubstr("#   n=3"))));
}

TEST_F(ShellChoice, WarnsOnceOfAScriptThatTheSystemsShRuns) {
  Write("a.sh", "#!/bin/sh -e\necho \"$1\"\n");
  Write("bin/b", "#!/usr/bin/env sh\n");
  Write("c.sh", "");
  Write("d.sh", "#!/bin/bash\n");
  Sh("chmod +x a.sh bin/b d.sh");
  const std::string shell = Sh("[ /bin/sh -ef /bin/dash ]").status.code == 0 ? "busybox" : "dash";

  const Execution run = Bats(R"sh(
@test a { run ./a.sh; PATH=$PWD/bin:$PATH; run b; run sh c.sh; run ./d.sh; run sh -c :; run cat; }
@test b { run ./a.sh; })sh",
                             "--strict --shell " + shell);

  EXPECT_THAT(run, Exits(0, "WW07: ./a.sh ran under the system's sh, and not under " + shell));
  EXPECT_THAT(Lines(run.err),
              testing::ElementsAre("", HasSubstr("warnings"), HasSubstr("a.sh"),
                                   HasSubstr("bin/b ran"), HasSubstr("{ . ./c.sh; }")));
  EXPECT_THAT(
      Bats("main() { . ./a.sh; }\n@test a { run main x; [ $output = x ]; }", "--shell " + shell),
      PassesQuietly());
}

}  // namespace
}  // namespace whelk
