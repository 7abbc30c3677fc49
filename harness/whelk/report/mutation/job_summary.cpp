#include <fcntl.h>

#include <algorithm>

#include <fmt/format.h>

#include <whelk/report/mutation/coverage_gaps.hpp>
#include <whelk/report/mutation/finding_groups.hpp>
#include <whelk/report/mutation/job_summary.hpp>
#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/fd.hpp>
#include <whelk/support/html.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::size_t kLargestSummary = std::size_t{1} << 20;
// A run takes at most a quarter of the limit, to leave room for other commands of the step.
constexpr std::size_t kLargestShare = kLargestSummary / 4;

// Markdown is not interpreted in an HTML block, which only an empty line ends.
std::string SummaryText(std::string_view text) {
  constexpr std::size_t kLongestText = 400;
  std::string line(text.substr(0, kLongestText));
  if (text.size() > kLongestText) line = ValidUtf8(line) + "...";
  std::ranges::replace_if(line, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
  return HtmlText(line);
}

std::string SummaryRow(std::string_view place, std::string_view code, std::string_view html) {
  return fmt::format("<tr><td><code>{}</code>{}</td><td>{}</td></tr>\n", SummaryText(place),
                     code.empty() ? "" : "<br><code>" + SummaryText(code) + "</code>", html);
}

std::string SummaryFinding(const MutantResult& result) {
  return fmt::format("<b>{}</b> {} <code>{}</code>", Name(result.verdict),
                     SummaryText(DescribeBriefly(result)), SummaryText(result.mutant.id));
}

std::vector<std::string> SummaryRows(const MutationRun& run) {
  std::vector<std::string> rows;
  for (const MutantResult& result : run.results) {
    if (result.mutant.generated() || !IsFinding(result)) continue;
    rows.push_back(SummaryRow(result.mutant.origin, "", SummaryFinding(result)));
  }
  for (const FindingGroup& group : GroupFindings(run)) {
    std::vector<std::string> findings;
    findings.reserve(group.findings.size());
    for (const MutantResult* result : group.findings) findings.push_back(SummaryFinding(*result));
    rows.push_back(SummaryRow(group.place, group.code, Join(findings, "<br>")));
  }
  for (const Gap& gap : FindGaps(run)) {
    rows.push_back(
        SummaryRow(gap.Place(), "", "<b>not covered</b> " + Count(gap.mutants, "mutant")));
  }
  for (const FlakyTest& test : run.flaky_tests) {
    rows.push_back(SummaryRow(test.id, "", "<b>flaky test</b>"));
  }
  if (run.comparison && !run.comparison->added) {
    for (const ObsoleteEntry& entry : run.comparison->obsolete) {
      rows.push_back(
          SummaryRow(entry.id, "", "obsolete baseline entry: " + SummaryText(entry.state)));
    }
  }
  return rows;
}

std::string SummaryHead(const MutationRun& run) {
  const Score score = run.TotalScore();
  std::string_view outcome = run.Passes() ? "passed" : "failed";
  if (run.untried() > 0) outcome = "did not finish";
  const Shard& shard = run.plan.shard;
  std::string text = Count(run.results.size(), "mutant");
  if (shard.count > 1) text += fmt::format(" in shard {}/{}", shard.number, shard.count);
  if (!run.results.empty()) text += ": " + DescribeVerdicts(score);
  if (run.untried() > 0) text += fmt::format("<br>{} not tried", Count(run.untried(), "mutant"));
  if (score.percent()) {
    text += fmt::format("<br>score: {} of generated mutants caught", Percentage(*score.percent()));
  }
  if (run.comparison) text += "<br>" + SummaryText(DescribeComparison(run));
  return fmt::format("\n<h3>Mutation testing {}</h3>\n<p>{}</p>\n", outcome, text);
}

// Returns at most `room` bytes, and nothing if not even the outcome fits.
std::string RenderSummary(const MutationRun& run, std::size_t room) {
  constexpr std::size_t kRoomForMarkup = 200;
  std::string text = SummaryHead(run);
  if (text.size() + kRoomForMarkup > room) return {};
  const std::vector<std::string> rows = SummaryRows(run);
  std::string table;
  std::size_t left_out = 0;
  for (const std::string& row : rows) {
    if (text.size() + table.size() + row.size() + kRoomForMarkup > room) {
      ++left_out;
    } else {
      table += row;
    }
  }
  if (!table.empty())
    text += "<table>\n<tr><th>Where</th><th>Finding</th></tr>\n" + table + "</table>\n";
  if (left_out > 0)
    text += fmt::format("<p>{} did not fit; see the log.</p>\n", Count(left_out, "more row"));
  return text + '\n';
}

}  // namespace

void MutationJobSummary::OnFinish() {
  std::error_code missing;
  std::size_t used = std::filesystem::file_size(file_, missing);
  used = missing ? 0 : std::min(used, kLargestSummary);
  const std::string text = RenderSummary(run(), std::min(kLargestSummary - used, kLargestShare));
  const Fd out(::open(file_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (out.get() >= 0 && WriteAll(out.get(), text)) return;
  console_.Notice(
      fmt::format("whelk: warning: cannot write the job summary {}; check GITHUB_STEP_SUMMARY\n",
                  Printable(file_.string())));
}

}  // namespace whelk
