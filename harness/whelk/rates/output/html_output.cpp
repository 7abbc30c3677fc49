// Writes rates, charts and diagnoses as one self-contained HTML page.
#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include <whelk/rates/diagnose/diagnosis_rules.hpp>
#include <whelk/rates/diagnosis.hpp>
#include <whelk/rates/metrics.hpp>
#include <whelk/rates/output/chart.hpp>
#include <whelk/rates/output/outputs.hpp>
#include <whelk/rates/output/rate_table.hpp>
#include <whelk/support/html.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

constexpr std::string_view kRatesStyle =
#include <html_output.css.inc>
    ;

// Selects the CSS class that colours a diagnosis. The most serious value comes first.
enum class Severity { kCause, kUnsure, kClear };

Severity SeverityOf(const Diagnosis& diagnosis) {
  if (diagnosis.findings.front() == Finding::kCannotTell) return Severity::kUnsure;
  return diagnosis.findings.front() == Finding::kNoneOfThese ? Severity::kClear : Severity::kCause;
}

std::string_view ClassOf(Severity severity) {
  if (severity == Severity::kUnsure) return "unsure";
  return severity == Severity::kClear ? "clear" : "cause";
}

std::string HeaderHtml(const Rates& rates, std::span<const std::string> inputs,
                       const std::vector<Diagnosis>& diagnoses) {
  std::string html =
      fmt::format("<header><div><p>whelk rates</p><h1>CPU rates</h1><p>{} from {}</p></div>\n",
                  Count(rates.rates.size(), "figure"), HtmlText(Join(inputs, ", ")));
  if (!diagnoses.empty()) {
    const Severity worst = SeverityOf(diagnoses.front());
    const char* const words = worst == Severity::kUnsure ? "Cannot tell" : "No cause found";
    html += fmt::format(R"(<p class="outcome {}"><strong>{}</strong>in {} of {}</p>)",
                        ClassOf(worst), worst == Severity::kCause ? "Cause found" : words,
                        std::ranges::count(diagnoses, worst, SeverityOf),
                        Count(diagnoses.size(), "case"));
  }
  return html + "</header>\n";
}

std::string DiagnosesHtml(const std::vector<Diagnosis>& diagnoses) {
  if (diagnoses.empty()) return "";
  std::string html = "<h2>Diagnosis</h2>\n<div class=\"diagnoses\">\n";
  for (const Diagnosis& diagnosis : diagnoses) {
    html += fmt::format(
        R"(<article class="{}"><div><h3>{}</h3><p class="worker">{}</p></div><div><p>{}</p>)",
        ClassOf(SeverityOf(diagnosis)), Headline(diagnosis), HtmlText(WorkerName(diagnosis)),
        HtmlText(Join(diagnosis.figures, " ")));
    for (const std::string& unknown : diagnosis.unknowns)
      html += "<p>" + HtmlText(unknown) + "</p>";
    for (const std::string& rule : diagnosis.rules) {
      html += R"(<p class="note">Rule: )" + HtmlText(rule) + "</p>";
    }
    html += "</div></article>\n";
  }
  return html + "</div>\n";
}

// Returns the bars for container usage, from cAdvisor if available and otherwise from the summary.
std::vector<Bar> UsageBars(const Rates& rates) {
  const bool has_cadvisor = std::ranges::any_of(rates.rates, [](const Rate& rate) {
    return rate.metric == metric::kContainerUsage && rate.source == Source::kCadvisor;
  });
  const Source source = has_cadvisor ? Source::kCadvisor : Source::kSummary;
  const auto key = [](const Rate& rate) {
    return std::tie(rate.report, rate.subject, rate.reading);
  };
  std::map<decltype(key(Rate{})), const Rate*> limits;
  for (const Rate& rate : rates.rates) {
    if (rate.metric == (has_cadvisor ? metric::kLimit : metric::kContainerLimitUtilization)) {
      limits[key(rate)] = &rate;
    }
  }
  std::vector<Bar> bars;
  for (const Rate& rate : rates.rates) {
    if (rate.metric != metric::kContainerUsage || rate.source != source) continue;
    Bar& bar = bars.emplace_back(Bar{&rate});
    const auto found = limits.find(key(rate));
    if (found == limits.end() || found->second->value <= 0) continue;
    // A summary gives usage divided by the limit, not the limit itself.
    bar.limit = has_cadvisor ? found->second->value : rate.value / found->second->value;
    bar.alarming = rate.value >= kHeldUsage * *bar.limit;
  }
  return bars;
}

std::string ChartsHtml(const Rates& rates) {
  Chart usage{"Usage against limit", "In cores. A line marks the limit.", Unit::kCores,
              std::nullopt, UsageBars(rates)};
  Chart throttling{"Throttling", "Share of periods. Dashes mark the threshold.", Unit::kRatio,
                   kHeldThrottling};
  Chart steal{"Steal", "Share of CPU time. Dashes mark the threshold.", Unit::kRatio, kHighSteal};
  for (const Rate& rate : rates.rates) {
    if (rate.metric == metric::kThrottledRatio) {
      throttling.bars.push_back({&rate, {}, rate.value >= kHeldThrottling});
    } else if (rate.metric == metric::kStealRatio) {
      steal.bars.push_back({&rate, {}, rate.value >= kHighSteal});
    }
  }
  return fmt::format("<h2>Charts</h2>\n<div class=\"cards\">\n{}{}{}</div>\n",
                     ChartHtml(std::move(usage)), ChartHtml(std::move(throttling)),
                     ChartHtml(std::move(steal)));
}

std::string GapsHtml(const std::vector<Gap>& gaps) {
  if (gaps.empty()) return "";
  std::string html = "<h2>Unavailable</h2>\n<div class=\"gaps\">\n";
  for (const Gap& gap : gaps) {
    html += "<article><h3>" + HtmlText(gap.reason) + "</h3><ul>";
    for (const std::string& subject : gap.subjects) html += "<li>" + HtmlText(subject) + "</li>";
    html += "</ul></article>\n";
  }
  return html + "</div>\n";
}

std::string TableHtml(const RateTable& table) {
  std::string html =
      fmt::format(R"(<div class="sheet"><table><caption>{}</caption><thead><tr><td></td>)",
                  HtmlText(table.title));
  for (const std::string& heading : table.headings) html += "<th>" + heading + "</th>";
  html += "</tr></thead><tbody>\n";
  for (const RateRow& row : table.rows) {
    html += fmt::format(R"(<tr{}><th scope="row">{}</th>)",
                        row.bound.empty() ? "" : R"( class="bound")",
                        HtmlText(row.bound.empty() ? NameOf(row.subject) : row.bound));
    for (const std::string& cell : row.cells) html += "<td>" + HtmlText(cell) + "</td>";
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

}  // namespace

std::string HtmlOf(const Rates& rates, std::span<const std::string> inputs) {
  std::vector<Diagnosis> diagnoses = Diagnose(rates);
  std::ranges::stable_sort(diagnoses, {}, SeverityOf);
  std::string body = HeaderHtml(rates, inputs, diagnoses) + "<main>\n" + DiagnosesHtml(diagnoses) +
                     ChartsHtml(rates) + GapsHtml(GapsOf(rates));
  if (!rates.rates.empty()) body += "<h2>All figures</h2>\n";
  for (const RateTable& table : TablesOf(rates)) body += TableHtml(table);
  return HtmlPage("CPU rates", kRatesStyle, body + "</main>\n");
}

}  // namespace whelk::rates
