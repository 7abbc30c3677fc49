// Tests the flags that select tests and format their results.
#include <regex>

#include "bats_project.hpp"

namespace whelk {
namespace {

class Flags : public BatsProject {
 protected:
  Flags() {
    Given(R"(
# bats file_tags=all
# bats test_tags=x
@test "passes" { echo '# note' >&3; }
@test "skips" { skip why; }
@test "fails" { echo said; false; })");
  }

  static std::string Timeless(const std::string& text) {
    return std::regex_replace(text, std::regex(R"( (time|timestamp|hostname)="[^"]*")"), "");
  }
};

TEST_F(Flags, FiltersChooseTests) {
  for (const auto& [flags, count] :
       std::map<std::string, std::string>{{"", "3"},
                                          {"-f '^(p|s)'", "2"},
                                          {"--negative-filter=ss", "2"},
                                          {"--filter-tags 'all, !x'", "2"},
                                          {"--filter-tags y --filter-tags x", "1"},
                                          {"--filter-tags ''", "0"}}) {
    EXPECT_EQ(Whelk("-rc t.bats " + flags).out, count + '\n') << flags;
  }
}

TEST_F(Flags, FilterStatusRerunsWhatFailed) {
  EXPECT_THAT(Sh(R"(ln -s "$WHELK" bats; ./bats --filter-status failed t.bats)"),
              Exits(1, "Please create this folder"));
  Sh("mkdir -p .bats/run-logs");
  Whelk("t.bats");
  for (int again = 0; again < 2; ++again) {
    EXPECT_THAT(Whelk("--filter-status failed t.bats"), Exits(1, "1..1\nnot ok 1 fails"));
  }
}

TEST_F(Flags, FocusAndEmptinessFailTheRun) {
  EXPECT_THAT(Whelk("-f none t.bats"), Exits(1, "Found no tests"));
  EXPECT_THAT(Whelk("-f none --allow-empty-suite t.bats"), Exits(0, "1..0"));
  EXPECT_THAT(Bats("@test a { false; }\n# bats test_tags=bats:focus\n@test b { :; }"),
              Exits(1, "1..1\nok 1 b"));
}

TEST_F(Flags, BadUsageNamesItsCause) {
  for (const auto& [args, message] :
       std::map<std::string, std::string>{{"", "at least one <test>"},
                                          {"--frob t.bats", "'--frob'"},
                                          {"absent", "does not exist"},
                                          {"-j 0 t.bats", "jobs: 0"},
                                          {"t.bats -f", "needs REGEX"},
                                          {"-f '(' t.bats", "not a valid regular expression"},
                                          {"-F x t.bats", "formatter 'x'"}}) {
    EXPECT_THAT(Whelk(args), Exits(1, message));
  }
}

TEST_F(Flags, AbortAndRetries) {
  EXPECT_THAT(Bats("@test a { false; }\n@test b { :; }", "--abort"),
              Exits(1, "Executed 1 instead"));
  EXPECT_THAT(Bats("BATS_TEST_RETRIES=2\n@test a { [ $BATS_TEST_TRY_NUMBER = 3 ]; }"),
              Exits(0, "1..1\nok 1 a\n"));
}

TEST_F(Flags, ALinkCalledBatsIsBatsAndNests) {
  Given(R"sh(@test a { ! true; [ "$(bats -v)" = "Bats $BATS_VERSION" ]; })sh");
  EXPECT_THAT(Sh(R"(ln -s "$WHELK" bats && ./bats t.bats)"), PassesQuietly());
}

TEST_F(Flags, PrettyIsInColourEvenOnAPipe) {
  environment.erase("NO_COLOR");
  EXPECT_THAT(Whelk("-p t.bats"), Exits(1, "\x1b[31m ✗ fails"));
}

TEST_F(Flags, Pretty) {
  environment["NO_COLOR"] = "1";
  EXPECT_EQ(Whelk("-p t.bats").out, R"(t.bats
   note
 ✓ passes
 - skips (skipped: why)
 ✗ fails
   tags: all
   (in test file t.bats, line 5)
     `@test "fails" { echo said; false; }' failed
   said

3 tests, 1 failure, 1 skipped

)");
}

TEST_F(Flags, Tap13) {
  EXPECT_EQ(Whelk("-F tap13 -f ^[sf] t.bats").out, R"(TAP version 13
1..2
ok 1 skips # SKIP why
not ok 2 fails
  ---
  message: |
    tags: all
    (in test file t.bats, line 5)
      `@test "fails" { echo said; false; }' failed
    said
  ...
)");
}

TEST_F(Flags, JunitAsAReport) {
  EXPECT_THAT(Whelk("--report-formatter junit -f ^[ps] t.bats"), Exits(0, "ok 2 skips # skip why"));
  EXPECT_EQ(Timeless(Read("report.xml")), R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="t.bats" tests="2" failures="0" errors="0" skipped="1">
    <testcase classname="t.bats" name="passes">
        <system-out>note</system-out>
    </testcase>
    <testcase classname="t.bats" name="skips">
        <skipped>why</skipped>
    </testcase>
</testsuite>
</testsuites>
)");
}

TEST_F(Flags, AFormatterProgramGetsTheExtendedStream) {
  Write("format", R"(#!/bin/bash
source "$BATS_ROOT/$BATS_LIBDIR/bats-core/formatter.bash"
for f in plan suite begin skipped; do eval "bats_tap_stream_$f() { echo $f \"\${@##*/}\"; }"; done
bats_parse_internal_extended_tap; exit 3)");
  EXPECT_THAT(Sh(R"(chmod +x format; "$WHELK" run -F "$PWD/format" -f skips t.bats)"),
              testing::AllOf(Exits(1, "plan 1\nsuite t.bats\nbegin 1 skips\nskipped 1 skips why\n"),
                             Exits(1, "status 3")));
}

TEST_F(Flags, AnyBytesLeaveTapAndJunitValid) {
  Given(R"(@test "<&> \"q\" 'a' ]]>" { printf 'x\0\1\377\nok 7\n]]>\e[31mred'; false; })");
  EXPECT_THAT(Whelk("t.bats"), Exits(1, "# x\\x00\\x01\\xff\n# ok 7\n"));
  EXPECT_THAT(
      Sh(R"sh("$WHELK" run -F junit t.bats | xmllint --xpath 'concat(//testcase/@name, //failure)' -)sh"),
      testing::AllOf(Exits(0, R"(<&> "q" 'a' ]]>(in test)"), Exits(0, "]]>red")));
}

TEST_F(Flags, OutputsCanBeShownTracedAndKept) {
  Given("f() { echo in; }\n@test a/b {\n  f\n  run echo last\n  false\n}");
  EXPECT_THAT(Whelk("-x t.bats"), Exits(1, "# $ f\n# $$ [t.bats, line 1]\n# $$ echo in\n# in\n"));
  EXPECT_THAT(Whelk("--print-output-on-failure t.bats"), Exits(1, "# Last output:\n# last\n"));
  Whelk("--verbose-run --gather-test-outputs-in kept t.bats");
  EXPECT_EQ(Read("kept/1-a%2Fb.log"), "in\nlast\n");
}

}  // namespace
}  // namespace whelk
