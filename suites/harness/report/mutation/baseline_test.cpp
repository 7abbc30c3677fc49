#include <gmock/gmock.h>

#include <whelk/mutation/baseline/baseline_comparison.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/changes.hpp>

namespace whelk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kFormatLine = "# whelk baseline, format 1\n";

// Returns a result for each mutant of a source.
std::vector<MutantResult> ResultsOf(const std::string& text, Verdict verdict = Verdict::kSurvived,
                                    const std::string& file = "lib.sh") {
  const auto source = std::make_shared<const std::string>(text);
  std::vector<MutantResult> results;
  for (const Change& change : ListChanges(text, file)) {
    results.push_back({.mutant = {.id = change.id,
                                  .operator_name = change.operator_name,
                                  .why = change.description,
                                  .file = file,
                                  .source = source},
                       .verdict = verdict,
                       .index = results.size()});
  }
  return results;
}

// Returns the baseline of the results, as it is read from its text.
BaselineFile BaselineOf(const std::vector<MutantResult>& results, BaselineFile baseline = {}) {
  CompareWithBaseline(baseline, results, "", /*update=*/true);
  return BaselineFile::Parse(baseline.Format(), "known");
}

// Returns the descriptions of the new findings after an edit, if every mutant survives.
std::vector<std::string> NewAfterEdit(const std::string& before, const std::string& after) {
  BaselineFile baseline = BaselineOf(ResultsOf(before));
  const std::vector<MutantResult> results = ResultsOf(after);
  const BaselineComparison comparison = CompareWithBaseline(baseline, results, "", false);
  std::vector<std::string> unknown;
  for (const MutantResult& result : results) {
    if (!comparison.known.contains(result.index)) unknown.push_back(result.mutant.why);
  }
  return unknown;
}

TEST(Baseline, AnEditedLineKeepsItsSurvivors) {
  EXPECT_THAT(NewAfterEdit("mkdir \"$1\" || exit 1", "mkdir -p \"$1\" || exit 1 # why"), IsEmpty());
  EXPECT_THAT(NewAfterEdit("if a x; then\n b\nfi", "if a x y; then\n b\nfi"), IsEmpty());
  EXPECT_THAT(NewAfterEdit("f() {\n rm \"$1\"\n}", "g() {\n rm \"$1\"\n}"), IsEmpty());
}

TEST(Baseline, AnEntryAcceptsNoOtherSurvivor) {
  EXPECT_THAT(NewAfterEdit("rm \"$1\"", "rm \"$2\" \"$1\""), ElementsAre("unquote `\"$2\"`"));
  EXPECT_THAT(NewAfterEdit("sync", "sync\nsync"), ElementsAre("delete `sync`"));
  EXPECT_THAT(NewAfterEdit("rm old", "touch old"), ElementsAre("delete `touch old`"));
  EXPECT_THAT(NewAfterEdit("f() { a; }\ng() { :; }", "f() { :; }\ng() { a; }"),
              ElementsAre("delete `a`"));
}

TEST(Baseline, ListsAndRemovesEntriesThatAreKilledOrGone) {
  BaselineFile baseline = BaselineOf(ResultsOf("a\nb"));
  std::vector<std::string> obsolete;
  for (const ObsoleteEntry& entry :
       CompareWithBaseline(baseline, ResultsOf("a", Verdict::kKilled), "", true).obsolete) {
    obsolete.push_back(entry.state + ' ' + entry.description);
  }
  EXPECT_THAT(obsolete, testing::UnorderedElementsAre("killed delete `a`", "gone delete `b`"));
  EXPECT_EQ(baseline.Format(), kFormatLine);
}

TEST(Baseline, AnUpdateKeepsWhatWasNotTried) {
  const BaselineFile baseline =
      BaselineOf(ResultsOf("a\nb x\nc"), BaselineOf(ResultsOf("a", Verdict::kSurvived, "other")));
  ASSERT_EQ(baseline.entries.size(), 4);
  EXPECT_EQ(BaselineOf({ResultsOf("a\nb x y\nc").front()}, baseline).Format(), baseline.Format());
}

TEST(Baseline, AFlakyMutantIsNeverWritten) {
  EXPECT_THAT(BaselineOf(ResultsOf("a", Verdict::kFlaky)).entries, IsEmpty());
}

TEST(Baseline, CommentsFollowTheirEntryThroughAnEdit) {
  const std::string entry = Lines(BaselineOf(ResultsOf("a x")).Format()).back();
  const std::string text = kFormatLine + ("# top\n\n# above\n" + entry) + " # beside\n# end\n";
  const std::vector<MutantResult> edited = ResultsOf("a x y");
  EXPECT_EQ(BaselineOf(edited, BaselineFile::Parse(text, "known")).Format(),
            kFormatLine + ("# top\n\n# above\n" + edited[0].mutant.id) +
                "  (top level)  delete `a x y`  a x y  # beside\n# end\n");
}

TEST(Baseline, AwkwardNamesAndCodeStayInTheirFields) {
  const auto results = ResultsOf("a ' #  \t\xff'", Verdict::kSurvived, "# a  \n#.sh");
  BaselineFile baseline = BaselineOf(results);
  ASSERT_EQ(baseline.entries.size(), 1);
  EXPECT_EQ(baseline.entries.begin()->second.comment, "");
  EXPECT_THAT(CompareWithBaseline(baseline, results, "", false).known, ElementsAre(0));
}

TEST(Baseline, ReadsCrlfAByteOrderMarkAndRepeatedEntries) {
  const std::string text =
      "\xef\xbb\xbf# whelk baseline, format 1\r\nb:unquote:00000000 # one\r\na:unquote:00000000\r\n"
      "b:unquote:00000000 # two";
  EXPECT_EQ(
      BaselineFile::Parse(text, "known").Format(),
      "# whelk baseline, format 1\r\na:unquote:00000000\r\nb:unquote:00000000  # one # two\r\n");
}

TEST(Baseline, RefusesADamagedFile) {
  const std::string header = kFormatLine;
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {header + "<<<<<<< HEAD\n", "known:2: the baseline has a merge conflict"},
           {header + "a:unquote:00", "known:2: this line is not a baseline entry"},
           {"# whelk baseline, format 2\n", "known:1: the baseline is in format 2"},
           {"# whelk baseline, format x\n", "not a number"},
           {"#!/bin/sh\n", "known is not a baseline"},
           {"a:unquote:00000000\n", "known is not a baseline"},
           {"\xff\xfe#", "UTF-16"}}) {
    EXPECT_THAT([&damaged = text] { BaselineFile::Parse(damaged, "known"); },
                testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace whelk
