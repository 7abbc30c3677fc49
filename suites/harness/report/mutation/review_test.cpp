// What the reports show a reviewer: findings by line, their kinds, and only the new ones.
#include <gmock/gmock.h>

#include <whelk/report/mutation/html/mutation_html.hpp>
#include <whelk/report/mutation/job_summary.hpp>
#include <whelk/report/mutation/mutation_annotations.hpp>
#include <whelk/report/mutation/mutation_junit.hpp>
#include <whelk/support/text.hpp>

#include "sample_run.hpp"

namespace whelk {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string JobSummaryOf(const MutationRun& run, const std::string& earlier = "") {
  FileConsole output;
  const std::filesystem::path file = output.folder.path() / "summary";
  WriteFile(file, earlier);
  Broadcast<MutationJobSummary>(run, output.console, file);
  return ReadFile(file);
}

std::vector<std::string> ReviewReports(const MutationRun& run) {
  return {Printed(run), Printed(run, /*details=*/true), JobSummaryOf(run),
          Printed<MutationAnnotations>(run, "/project")};
}

TEST(Review, TheTerminalShowsEachLineOnceAndGuardsFirst) {
  const auto source = std::make_shared<const std::string>("a\n  b\n");
  const auto survivor = [&](const char* name, std::size_t at) {
    return MutantResult{{"id", name, name, "", "f", source, {at, at + 1, ":"}}};
  };
  const MutationRun run{
      .results = {survivor("unquote", 0), survivor("unquote", 4), survivor("drop-guard", 4)}};
  EXPECT_THAT(Printed(run),
              StartsWith("f:2: b\n  survived  drop-guard  id\n  survived  unquote  id\n"
                         "f:1: a\n  survived  unquote  id\n\n"));
  EXPECT_THAT(Printed(run, /*details=*/true), HasSubstr("-   b\n          +   :\n"));
}

TEST(Review, EveryReportGivesTheKindOfASurvivor) {
  MutationRun run = SampleRun();
  run.results[6].survival = SurvivalKind::kNeverTriggered;
  run.results[6].reason = "never triggered: no test makes it fail\n";
  run.results[7].survival = SurvivalKind::kNotChecked;
  run.results[7].reason = "not checked: no test notices\n";
  std::vector<std::string> reports = ReviewReports(run);
  reports.insert(reports.end(), {Written<MutationHtml>(run), Written<MutationJunit>(run)});
  EXPECT_THAT(reports, Each(AllOf(HasSubstr("never triggered: no test makes it fail"),
                                  HasSubstr("not checked"))));
}

TEST(Review, KnownFindingsAreOnlyCounted) {
  MutationRun run = SampleRun();
  run.comparison = {.file = "known", .known = {6, 9, 11}};
  EXPECT_THAT(ReviewReports(run),
              Each(AllOf(HasSubstr("change-redirection"), Not(HasSubstr("change-status")),
                         Not(HasSubstr("bin/a,b:5")))));
  EXPECT_THAT(Printed(run), HasSubstr("baseline known: 5 new findings, 3 known\n"));
  EXPECT_THAT(Written<MutationJunit>(run), HasSubstr("<skipped message=\"survived, and is in the"));
  EXPECT_THAT(Written<MutationHtml>(run), HasSubstr(">in the baseline (3)</option>"));
}

TEST(Review, ThePageOpensAtItsFirstFindingAndHasMenus) {
  EXPECT_THAT(
      Written<MutationHtml>(SampleRun()),
      AllOf(HasSubstr(R"(id="finding-1" tabindex="-1" autofocus)"),
            HasSubstr(R"(<option id="only-o3">change-status (1))"), HasSubstr("#only-o3:checked"),
            HasSubstr(R"(<article class="survived o3 r1")")));
}

TEST(JobSummary, TextStaysText) {
  MutationRun run = SampleRun();
  for (MutantResult& result : run.results) {
    result.mutant.id = result.mutant.origin = result.mutant.file = "<q>\n\n# [a](b)\r\r";
  }
  const std::string summary(Trim(JobSummaryOf(run)));
  EXPECT_THAT(summary, AllOf(StartsWith("<h3>Mutation testing failed"), HasSubstr("&lt;q&gt;"),
                             Not(HasSubstr("<q>")), Not(HasSubstr("\n\n"))));
}

TEST(JobSummary, IsAppendedAndStaysWithinGithubsLimit) {
  constexpr std::size_t kLimit = std::size_t{1} << 20;
  const std::string earlier(kLimit - 800, 'x');
  const std::string summary = JobSummaryOf(SampleRun(), earlier);
  EXPECT_LE(summary.size(), kLimit);
  EXPECT_THAT(summary.substr(earlier.size()),
              AllOf(HasSubstr("12 mutants: 2 killed"), HasSubstr("more rows did not fit")));
}

}  // namespace
}  // namespace whelk
