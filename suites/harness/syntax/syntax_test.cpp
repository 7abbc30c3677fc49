// Tests the syntax tree from shfmt, and the syntax check with a real shell.
#include <gmock/gmock.h>

#include <whelk/support/error.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/syntax/parse_check.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

std::vector<std::string> Definitions(const std::string& source) {
  std::vector<std::string> texts;
  for (const FunctionDefinition& each : Functions(*ParseShell(source, "lib.sh"))) {
    texts.push_back(each.name + "=" + source.substr(each.begin, each.end - each.begin));
  }
  return texts;
}

TEST(SyntaxTree, FindsFunctionsOfEveryForm) {
  EXPECT_THAT(Definitions("#!/bin/sh\n# é() { :; }\na() ( b() { :; }; )\nfunction c { :; }\n"),
              ElementsAre("a=a() ( b() { :; }; )", "b=b() { :; }", "c=function c { :; }"));
}

TEST(SyntaxTree, ABraceInAHeredocDoesNotEndAFunction) {
  EXPECT_THAT(Definitions("a() {\ncat <<E\n}\nE\n}\n"), ElementsAre("a=a() {\ncat <<E\n}\nE\n}"));
}

TEST(SyntaxTree, OffsetsHoldAfterAByteOrderMarkAndCrlf) {
  EXPECT_THAT(Definitions("\xef\xbb\xbfx() { :; }\r\ny() {\r\n:\r\n}\r\n"),
              ElementsAre("x=x() { :; }", "y=y() {\r\n:\r\n}"));
}

TEST(SyntaxTree, AnEmptyFileHasNoFunctions) { EXPECT_THAT(Definitions(""), ElementsAre()); }

TEST(SyntaxTree, IsCachedByContent) {
  EXPECT_EQ(ParseShell("true", "a.sh"), ParseShell("true", "b.sh"));
  EXPECT_NE(ParseShell("true", "a.sh"), ParseShell("false", "a.sh"));
}

TEST(SyntaxTree, AnErrorNamesFileAndLine) {
  EXPECT_THAT([] { ParseShell(":\nif true\n", "lib.sh"); },
              testing::ThrowsMessage<Error>(HasSubstr("lib.sh:2")));
}

TEST(SyntaxTree, ReadsPastWordsThatOnlyShfmtRefuses) {
  for (const std::string code :
       {"a=([a-z]*.txt [!b]c)", "a=([x y]=1 [@k]=2)", "a[a b]=3", ": \"${a[@k]} ${#a[a:b]}\"",
        ": ${a[${b[1]}@x]}", "((a[@k]))", "[ -z \"$ZSH\" ] || : ${(%):-%x} ${${x}:1}"}) {
    EXPECT_THAT(Definitions(":\n" + code + "\nf() { " + code + "; }\n"),
                ElementsAre("f=f() { " + code + "; }"));
  }
}

TEST(SyntaxTree, RefusesWhatBashRefusesToo) {
  EXPECT_THAT([] { ParseShell("a[a b]=1\nif\n", "lib.sh"); },
              testing::ThrowsMessage<Error>(testing::Not(HasSubstr("bash accepts"))));
}

TEST(ParseCheck, ReadsTheDeclaredDialect) {
  for (const char* source : {"#!/bin/sh\n", "#! /usr/bin/env -S dash -e\r\n",
                             "# A library.\n\n# shellcheck disable=SC2034 shell=sh\n"}) {
    EXPECT_EQ(DeclaredDialect(source), Dialect::kPosix) << source;
  }
  for (const char* source : {"", "#!/bin/bash\n", "#!/bin/sh\n# shellcheck shell=bash\n",
                             "cat <<E\n# shellcheck shell=sh\nE\n"}) {
    EXPECT_EQ(DeclaredDialect(source), Dialect::kBash) << source;
  }
}

TEST(ParseCheck, AsksTheShellOfTheDialect) {
  const char* extglob = ":\ncase x in @(a|b)) ;; esac\n";
  EXPECT_EQ(SyntaxError(extglob, Dialect::kBash), std::nullopt);
  EXPECT_THAT(SyntaxError(extglob, Dialect::kPosix), Optional(HasSubstr("2:")));
}

TEST(ParseCheck, AMalformedConditionalDoesNotParse) {
  for (const char* source : {"[[ a b ]]\n", "[[ -n ]]\n", "[[ a && ]]\n", "[[ ( a ]]\n"}) {
    EXPECT_NE(SyntaxError(source, Dialect::kBash), std::nullopt) << source;
  }
}

TEST(ParseCheck, ExecutesNothing) {
  const TempDir directory;
  for (const Dialect dialect : {Dialect::kPosix, Dialect::kBash}) {
    EXPECT_EQ(SyntaxError(": >'" + directory.path().string() + "/ran'", dialect), std::nullopt);
  }
  EXPECT_TRUE(std::filesystem::is_empty(directory.path()));
}

}  // namespace
}  // namespace whelk
