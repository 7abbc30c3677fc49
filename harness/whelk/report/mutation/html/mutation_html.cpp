#include <map>

#include <fmt/format.h>

#include <whelk/report/mutation/html/html_listing.hpp>
#include <whelk/report/mutation/html/mutation_html.hpp>
#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/html.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::string_view kMutationStyle =
#include <mutation_html.css.inc>
    ;

constexpr std::string_view kMutationPage = R"(<header id="summary">
<div><p>whelk mutation report</p><h1>{project}</h1><p>{extent}</p></div>
{outcome}
</header>
{body})";

struct FileResults {
  std::vector<const MutantResult*> results;
  Score score;
};
using ResultsByFile = std::map<std::string, FileResults>;

std::string ExtentOf(const MutationRun& run, std::size_t files) {
  std::string text = fmt::format("{} in {}, against {}", Count(run.results.size(), "mutant"),
                                 Count(files, "file"), Count(run.plan.tests.size(), "test"));
  const Shard& shard = run.plan.shard;
  return shard.count > 1 ? fmt::format("Shard {}/{}: {}", shard.number, shard.count, text) : text;
}

std::string OutcomeHtml(const MutationRun& run, const Score& score) {
  const bool passes = run.untried() == 0 && run.Passes();
  std::string figure = passes ? "Passed" : "Failed";
  std::vector<std::string> notes;
  if (run.untried() > 0) {
    figure = "Unfinished";
    notes.push_back(Count(run.untried(), "mutant") + " not tried");
  }
  if (const std::optional<double> percent = score.percent()) {
    figure += fmt::format(": {} caught", Percentage(*percent));
    if (run.plan.min_score || !run.comparison) {
      notes.push_back(fmt::format("The minimum for generated mutants is {:g}%",
                                  run.plan.min_score.value_or(100)));
    }
  }
  if (run.comparison) notes.push_back(HtmlText(DescribeComparison(run)));
  std::size_t named = 0;
  std::size_t killed = 0;
  for (const MutantResult& result : run.results) {
    if (result.mutant.generated()) continue;
    ++named;
    if (IsCaught(result)) ++killed;
  }
  if (named > 0)
    notes.push_back(fmt::format("{} of {} killed", killed, Count(named, "named mutant")));
  for (const FlakyTest& test : run.flaky_tests) notes.push_back(HtmlText(DescribeFlakyTest(test)));
  return fmt::format(R"(<p class="outcome {}"><strong>{}</strong>{}</p>)",
                     passes ? "passes" : "fails", figure, Join(notes, "<br>"));
}

// Formats a row of the table of files, with a column for each verdict that occurs in the run.
std::string TableRow(std::string_view heading, const Score& score, const Score& whole) {
  std::string bar;
  std::string counts;
  for (const auto& [verdict, all] : whole.verdicts()) {
    const auto found = score.verdicts().find(verdict);
    if (found == score.verdicts().end()) {
      counts += R"(<td class="none">0</td>)";
      continue;
    }
    const std::string name = VerdictClass(verdict);
    bar += fmt::format(R"(<span class="{}" style="flex:{}"></span>)", name, found->second);
    counts += fmt::format(R"(<td class="{}">{}</td>)", name, found->second);
  }
  return fmt::format(
      R"(<tr><th scope="row">{}</th><td><div class="bar">{}</div></td><td>{}</td>{}</tr>)"
      "\n",
      heading, bar, score.percent() ? Percentage(*score.percent()) : "&ndash;", counts);
}

std::string TableHtml(const ResultsByFile& files, const Score& whole) {
  std::string html = R"(<div class="files"><table><thead><tr><th>File</th><td></td><th>Score</th>)";
  for (const auto& [verdict, count] : whole.verdicts()) {
    html += fmt::format("<th>{}</th>", Name(verdict));
  }
  html += "</tr></thead>\n<tbody>\n";
  std::size_t number = 0;
  for (const auto& [name, file] : files) {
    html += TableRow(fmt::format(R"(<a href="#file-{}">{}</a>)", ++number, HtmlText(name)),
                     file.score, whole);
  }
  html += "</tbody>";
  if (files.size() > 1) html += "<tfoot>" + TableRow("All files", whole, whole) + "</tfoot>";
  return html + "</table></div>\n";
}

std::string FiltersHtml(const Score& whole, const HtmlFilters& filters, std::size_t findings) {
  std::string html = R"(<nav aria-label="Filters">)";
  for (const auto& [verdict, count] : whole.verdicts()) {
    html += fmt::format(
        R"(<label class="pill {0}"><input type="checkbox" id="show-{0}" checked>{1} {2}</label>)",
        VerdictClass(verdict), count, Name(verdict));
  }
  html += filters.Menus();
  html += R"(<label><input type="checkbox" id="compact">Hide other lines</label><span>)";
  if (findings > 0) html += R"(<a href="#finding-1">First finding</a>)";
  return html + R"(<a href="#summary">Summary</a></span></nav>)" + '\n';
}

std::string BodyHtml(const MutationRun& run, const ResultsByFile& files, const Score& whole,
                     const HtmlFilters& filters) {
  if (files.empty())
    return run.untried() > 0 ? "" : "<main><p>There was no mutant to try.</p></main>\n";
  HtmlListings listings(run, filters);
  std::string html = TableHtml(files, whole);
  if (listings.findings_only()) {
    html +=
        "<p>This run is large, so caught, ignored and uncovered mutants are only counted. The JSON "
        "report describes them.</p>\n";
  }
  html += FiltersHtml(whole, filters, listings.findings()) + "<main>\n";
  std::size_t number = 0;
  for (const auto& [name, file] : files) {
    html += fmt::format(
        R"(<details class="file" id="file-{}" open><summary><h2>{}</h2><span>{}</span></summary>)"
        "\n{}</details>\n",
        ++number, HtmlText(name), DescribeVerdicts(file.score), listings.Listing(file.results));
  }
  return html + "</main>\n" + listings.test_lists();
}

}  // namespace

std::string MutationHtml::Render(const MutationRun& run) const {
  ResultsByFile files;
  Score whole;
  for (const MutantResult& result : run.results) {
    FileResults& file = files[result.mutant.file];
    file.results.push_back(&result);
    file.score.Add(result);
    whole.Add(result);
  }
  const std::string project = run.plan.root.filename().string();
  const HtmlFilters filters(run);
  return HtmlPage(project + ": mutation report", std::string(kMutationStyle) + filters.Style(),
                  fmt::format(kMutationPage, fmt::arg("project", HtmlText(project)),
                              fmt::arg("extent", ExtentOf(run, files.size())),
                              fmt::arg("outcome", OutcomeHtml(run, whole)),
                              fmt::arg("body", BodyHtml(run, files, whole, filters))));
}

}  // namespace whelk
