#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include <whelk/rates/output/chart.hpp>
#include <whelk/support/html.hpp>

namespace whelk::rates {
namespace {

constexpr std::size_t kMaxBars = 12;
constexpr int kAxisSteps = 4;

// Returns the end of the axis: a round number that no bar exceeds.
double AxisEnd(const Chart& chart) {
  double most = chart.threshold.value_or(0) * 2;
  for (const auto& [rate, limit, alarming] : chart.bars) {
    most = std::max({most, rate->bounds ? rate->bounds->high : rate->value, limit.value_or(0)});
  }
  most = std::max(most, 0.001);
  const double decade = std::pow(10, std::floor(std::log10(most)));
  for (const double round : {1.0, 1.2, 1.6, 2.0, 4.0, 6.0, 8.0}) {
    if (most <= round * decade * 1.001) return round * decade;
  }
  return 10 * decade;
}

// Positions are percentages, so that a bar scales with the page while text keeps its size.
std::string BarSvg(const Chart& chart, const Bar& bar, double end) {
  const auto at = [&](double value) { return fmt::format("{:.2f}%", value / end * 100); };
  const auto mark = [&](const char* name, double value) {
    return fmt::format(R"(<line class="{0}" x1="{1}" x2="{1}" y2="18"/>)", name, at(value));
  };
  std::string svg = fmt::format(
      R"(<svg height="18" aria-hidden="true"><rect class="track" y="4" width="100%" height="10" )"
      R"(rx="2"/><rect class="fill{}" y="4" width="{}" height="10" rx="2"/>)",
      bar.alarming ? " cause" : "", at(bar.rate->value));
  if (const auto& bounds = bar.rate->bounds) {
    svg += fmt::format(R"(<line class="bounds" x1="{}" x2="{}" y1="9" y2="9"/>)", at(bounds->low),
                       at(bounds->high));
  }
  if (chart.threshold) svg += mark("threshold", *chart.threshold);
  if (bar.limit) svg += mark("limit", *bar.limit);
  return svg + "</svg>";
}

std::string LabelHtml(const Chart& chart, const Bar& bar, bool several_readings) {
  const Subject& subject = bar.rate->subject;
  const std::string name = subject.container.empty() ? NameOf(subject) : OneLine(subject.container);
  std::string place = subject.pod.empty() ? "" : NameOf({subject.node, subject.ns, subject.pod});
  if (!bar.rate->report.empty()) place += " in " + OneLine(bar.rate->report);
  return fmt::format(R"(<div class="label"><span>{0}{1}</span><b>{2}{3}</b>)"
                     R"(<p class="note" title="{4}"><bdi>{4}</bdi></p></div>)",
                     HtmlText(name),
                     several_readings ? fmt::format(", reading {}", bar.rate->reading) : "",
                     HtmlText(FormatAmount(bar.rate->value, chart.unit)),
                     bar.limit ? fmt::format(" of {:.3g}", *bar.limit) : "", HtmlText(place));
}

std::string AxisSvg(Unit unit, double end) {
  std::string svg = R"(<svg class="axis" height="20" aria-hidden="true"><line x2="100%"/>)";
  for (int step = 0; step <= kAxisSteps; ++step) {
    const char* anchor = step == kAxisSteps ? "end" : "middle";
    const double value = end * step / kAxisSteps;
    svg += fmt::format(
        R"(<line x1="{0}%" x2="{0}%" y2="4"/><text x="{0}%" y="17" text-anchor="{1}">{2}</text>)",
        100 * step / kAxisSteps, step == 0 ? "start" : anchor,
        unit == Unit::kRatio ? fmt::format("{:g}%", value * 100) : fmt::format("{:g}", value));
  }
  return svg + "</svg>\n";
}

}  // namespace

std::string ChartHtml(Chart chart) {
  std::string html = fmt::format(
      R"(<figure><figcaption><strong>{}</strong><span class="note">{}</span></figcaption>)"
      "\n",
      HtmlText(chart.title), HtmlText(chart.legend));
  std::vector<Bar>& bars = chart.bars;
  if (bars.empty()) return html + R"(<p class="note">The input gives no such figure.</p></figure>)";

  const std::size_t all = bars.size();
  const bool several_readings = std::ranges::any_of(
      bars, [&](const Bar& bar) { return bar.rate->reading != bars.front().rate->reading; });
  std::ranges::stable_sort(bars, std::greater{},
                           [](const Bar& bar) { return std::pair(bar.alarming, bar.rate->value); });
  bars.resize(std::min(all, kMaxBars));
  const double end = AxisEnd(chart);
  for (const Bar& bar : bars) {
    html += LabelHtml(chart, bar, several_readings) + BarSvg(chart, bar, end) + '\n';
  }
  html += AxisSvg(chart.unit, end);
  if (all > bars.size()) {
    html += fmt::format(R"(<p class="note">The tables below have {} more.</p>)", all - bars.size());
  }
  return html + "</figure>\n";
}

}  // namespace whelk::rates
