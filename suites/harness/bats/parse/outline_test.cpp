#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <whelk/bats/parse/outline.hpp>
#include <whelk/bats/parse/test_file.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

using testing::ElementsAre;

// Each body contains a brace, a quote or a `@test` that could mislead a simple parser.
const std::vector<std::string> kTricky{
    "echo '}' \"}\" \\} ${x:-'}'} $'\\'}' # }",
    "cat <<'EOF' | sort\n}\n@test \"no\" {\nEOF",
    "cat <<-A <<\"B\"\n\t}\n\tA\n'\nB",
    "x=$(cat <<EOF\n)\nEOF\n)",
    "x=\"$(case a in a) echo \"}\" ;; (b|c) ;; esac)\"",
    "y='\n}\n@test \"no\" {\n'",
    "a=(\n  one # it's\n  [2]='}'\n)",
    "(( x = 1 << 2 )); echo $(( (1 << 2) + 1 )) $( (echo a); (echo b) )",
    "[[ $x =~ ^(a|#)+\\}$ && $y == @(c|d) ]]",
    "f() { g() ( : ); }; function h { :; }",
    "for ((i = 0; i < 2; i++)); do :; done; for i in } do; do :; done 2>&1 >/dev/null",
    "for a do :; done; for b\nin c\ndo :; done",
    "diff <(echo a) >(cat) <<<'}' &> `echo \\`echo }\\``",
    "if a; then b; elif c; then d; else { e; } fi; while f; do g & done; time -p h",
    "echo $# ${#x} a#b $$'}'",
};

TEST(Outline, FindsTheEndOfATestWhateverItHolds) {
  EXPECT_TRUE(rc::check([] {
    std::string body;
    for (int n = *rc::gen::inRange(1, 5); n > 0; --n) body += *rc::gen::elementOf(kTricky) + '\n';
    const std::string first = "@test 'a' {\n" + body + "}";
    const Outline outline = ReadOutline(first + "\n@test b { :; }\n");
    RC_ASSERT(outline.tests.size() == 2U);
    RC_ASSERT(outline.tests[0].end == first.size());
    RC_ASSERT(!outline.tests[1].follows_code);
  }));
}

TEST(Outline, TextThatIsCutAnywhereStillRendersLineForLine) {
  const std::string whole = "@test a {\n" + Join(kTricky, "\n") + "\n! a\nb\n}\n";
  for (std::size_t size = 1; size < whole.size(); ++size) {
    const TestFile file("t.bats", whole.substr(0, size));
    ASSERT_EQ(Lines(file.RenderAll()).size(), file.lines().size()) << size;
  }
}

TEST(Outline, ATestIsAloneOnlyIfAtMostACommentFollowsOnItsLine) {
  const auto with = [](const char* rest) { return "@test a { :; }" + std::string(rest); };
  for (const char* rest : {"\n", " \t\n", " # note\n"}) {
    EXPECT_EQ(ReadOutline(with(rest)).tests.at(0).end, with("").size()) << rest;
  }
  for (const char* rest : {" word\n", " \\\n\n", "; :\n", " &\n", " >log\n", " <<E\nE\n"}) {
    EXPECT_EQ(ReadOutline(with(rest)).tests.at(0).end, 0U) << rest;
    EXPECT_THAT(TestFile("t.bats", with(rest) + "@test b { :; }").RenderFor(1),
                testing::HasSubstr("test_b()"));
  }
}

TEST(Outline, DeepNestingIsLeftToBash) {
  for (const char* opener : {"$(", "{ ", "\"${x:-", "(("}) {
    std::string text = "@test a {\n";
    for (int n = 0; n < 100'000; ++n) text += opener;
    EXPECT_EQ(ReadOutline(text).tests.at(0).end, 0U);
  }
}

std::vector<std::string> HolesIn(const std::string& body) {
  const std::string text = "@test t {\n" + body + "\n}\n";
  std::vector<std::string> unenforced_checks;
  for (const auto& unenforced : ReadOutline(text).unenforced_checks)
    unenforced_checks.push_back(text.substr(unenforced.begin, unenforced.end - unenforced.begin));
  return unenforced_checks;
}

TEST(Outline, FindsTheChecksThatErrexitIgnores) {
  EXPECT_THAT(HolesIn("! a | b # note\nc && d\nlast"), ElementsAre("! a | b", "c && d"));
  EXPECT_THAT(HolesIn("if x; then ! a; fi; { b && [[ c ]]; }; last"),
              ElementsAre("! a", "b && [[ c ]]"));
  EXPECT_THAT(HolesIn("for x in 1 2; do ! a <<E\nE\ndone"), ElementsAre("! a <<E"));
  EXPECT_THAT(HolesIn("a || ! b\nlast"), ElementsAre("a || ! b"));
}

TEST(Outline, LeavesAloneTheChecksThatCount) {
  for (const char* body : {"! a", "if x; then a && b; fi", "! a || false\nz", "a && b || c\nz",
                           "if ! a; then b; fi\nz", "a && skip\nz", "a && x=1\nz", "a && { b; }\nz",
                           "! a\n[ $? = 1 ]", "a && b &\nz", "(! a)\nz", "f() { ! a; b; }\nz"}) {
    EXPECT_THAT(HolesIn(body), testing::IsEmpty()) << body;
    EXPECT_NE(ReadOutline(std::string("@test t {\n") + body + "\n}\n").tests.at(0).end, 0U) << body;
  }
}

TEST(TestHeader, ReadsBothForms) {
  EXPECT_EQ(ReadTestHeader(R"(  @test "a { \" b" { if x; then { y; }; fi; })")->title,
            R"(a { \" b)");
  EXPECT_EQ(ReadTestHeader("@test\tbare words {")->title, "bare words");
  EXPECT_EQ(ReadTestHeader("function it_works () { # @test ")->title, "it_works");
  for (const char* line : {"@test", "@test a", "@tests a {", "# f() { # @test", "echo @test a {"}) {
    EXPECT_FALSE(ReadTestHeader(line)) << line;
  }
}

TEST(TestFile, WhatATestReadsDoesNotGrowWithTheOthers) {
  std::string text = "load helper\n";
  for (int n = 0; n < 5000; ++n)
    text += "# a comment\n@test t" + std::to_string(n) + " {\n  :\n}\n";
  EXPECT_LT(TestFile("t.bats", text).RenderFor(4999).size(), 100U);
}

}  // namespace
}  // namespace whelk::bats
