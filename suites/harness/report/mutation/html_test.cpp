#include <gmock/gmock.h>

#include <whelk/report/mutation/html/mutation_html.hpp>
#include <whelk/support/text.hpp>

#include "sample_run.hpp"

namespace whelk {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Html, TextStaysText) {
  const std::string text = "<q a='\"&";
  MutationRun run = SampleRun({}, text);
  for (MutantResult& result : run.results) {
    Mutant& mutant = result.mutant;
    mutant.id = mutant.origin = mutant.file = result.reason = text;
    mutant.why = result.index % 2 == 0 ? text : text + '`' + text + '`';
    mutant.source = std::make_shared<const std::string>(text + text + text);
    mutant.edit = {text.size(), 2 * text.size(), text};
    result.killed_by = {text};
    result.covered_by.assign(9, text);
  }
  EXPECT_THAT(Written<MutationHtml>(run),
              AllOf(Not(HasSubstr("<q")), HasSubstr("&lt;q a=&#39;&quot;&amp;")));
}

TEST(Html, EachVerdictHasItsFilter) {
  const std::string page = Written<MutationHtml>(SampleRun());
  for (const MutantResult& result : SampleRun().results) {
    const std::string id = "show-" + ReplaceAll(Name(result.verdict), " ", "-");
    EXPECT_THAT(page, AllOf(HasSubstr("id=\"" + id), HasSubstr("#" + id + ":checked")));
  }
}

TEST(Html, MutantsShareALongListOfTests) {
  MutationRun run = SampleRun();
  for (MutantResult& result : run.results) result.covered_by = {"a", "b", "c", "d", "|"};
  EXPECT_EQ(Split(Written<MutationHtml>(run), '|').size(),
            Split(Written<MutationHtml>(SampleRun()), '|').size() + 1);
}

TEST(Html, ShowsEachLineOfALongSourceOnce) {
  MutationRun run{.results = {GeneratedResults()[0]}};
  std::string source = "no mutant is near\n";
  for (int line = 2; line <= 101; ++line) source += "\a\n";
  run.results[0].mutant.source = std::make_shared<const std::string>(source);
  const std::string page = Written<MutationHtml>(run);
  EXPECT_EQ(std::ranges::count(ReplaceAll(page, "\\x07", "\a"), '\a'), 100);
  EXPECT_THAT(page, HasSubstr(">101</span>"));
}

TEST(Html, AnEmptyRunPasses) {
  EXPECT_THAT(Written<MutationHtml>(SampleRun({20, 20})),
              AllOf(HasSubstr("Passed"), HasSubstr("Shard 20/20"), HasSubstr("no mutant to try")));
}

}  // namespace
}  // namespace whelk
