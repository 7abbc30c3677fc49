#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <whelk/process/execute.hpp>
#include <whelk/support/glob.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

using testing::ElementsAre;

TEST(Text, LinesNeedNoFinalNewline) {
  EXPECT_THAT(Lines("a\n\nb"), ElementsAre("a", "", "b"));
  EXPECT_THAT(Lines("a\n"), ElementsAre("a"));
  EXPECT_THAT(Lines(""), ElementsAre());
}

TEST(Text, JoinUndoesSplit) {
  EXPECT_TRUE(rc::check([](const std::vector<bool>& commas) {
    std::string text;
    for (const bool comma : commas) text += comma ? ',' : 'x';
    RC_ASSERT(Join(Split(text, ','), ",") == text);
  }));
}

TEST(Text, AnEmptyTextIsNeverReplaced) { EXPECT_EQ(ReplaceAll("ab", "", "x"), "ab"); }

TEST(Text, TheShellReadsAQuotedWordBackUnchanged) {
  EXPECT_TRUE(rc::check([](std::string word) {
    std::erase(word, '\0');
    RC_ASSERT(Execute({.argv = {"/bin/sh", "-c", "printf %s " + ShellQuote(word)}}).out == word);
  }));
}

TEST(Text, PrintableKeepsUtf8AndEscapesTheRest) {
  EXPECT_EQ(Printable("é€𝄞\t\n"), "é€𝄞\t\n");
  EXPECT_EQ(Printable("\x1b[0m\xff\xc3"), R"(\x1b[0m\xff\xc3)");
  EXPECT_EQ(Printable("\xed\xa0\x80\xe0\x80\x80\xef\xbf\xbf"),
            R"(\xed\xa0\x80\xe0\x80\x80\xef\xbf\xbf)");
}

TEST(Text, NearestOffersOnlyWhatIsClose) {
  const std::vector<std::string> names{"killed_by", "replace"};
  EXPECT_EQ(Nearest("killedby", names), "killed_by");
  EXPECT_EQ(Nearest("zzz", names), std::nullopt);
}

TEST(Text, LastLinesSaysWhatItLeftOut) {
  EXPECT_EQ(LastLines("a\nb\nc\n", 1), "(2 lines not shown)\nc\n");
  EXPECT_EQ(LastLines("a\n", 1), "a\n");
}

TEST(Glob, OneStarStaysWithinANameAndTwoDoNot) {
  EXPECT_TRUE(GlobMatches("a/*.txt", "a/.b.txt"));
  EXPECT_FALSE(GlobMatches("*.txt", "a/b.txt"));
  EXPECT_TRUE(GlobMatches("**/b.txt", "b.txt"));
  EXPECT_TRUE(GlobMatches("./a/**/[bc].txt", "a/x/y/b.txt"));
  EXPECT_FALSE(GlobMatches("**/b.txt", "a/ab.txt"));
}

}  // namespace
}  // namespace whelk
