#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include <fmt/format.h>

#include <whelk/rates/output/columns.hpp>
#include <whelk/rates/output/formatting.hpp>
#include <whelk/rates/output/rate_table.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

struct Cell {
  const Rate* rate;
  const Column* column;

  auto TableKey() const { return std::tie(rate->report, column->section); }
  auto RowKey() const { return std::tie(rate->subject, rate->reading); }
};
using Cells = std::span<const Cell>;

// Removes and returns the leading cells that have the same key as the first.
template <typename Key>
Cells TakeGroup(Cells& cells, Key key) {
  const auto end = std::ranges::find_if(
      cells, [&](const Cell& cell) { return (cell.*key)() != (cells.front().*key)(); });
  const Cells taken(cells.begin(), end);
  cells = cells.subspan(taken.size());
  return taken;
}

constexpr std::string_view kReadingHeading = "reading";
constexpr std::string_view kIntervalHeading = "interval";

// Returns the headings of the columns that have at least one value.
std::vector<std::string> HeadingsOf(Cells cells) {
  std::vector<std::string> headings;
  const auto add_if = [&](std::string_view heading, const auto& shows) {
    if (std::ranges::count(headings, heading) == 0 && std::ranges::any_of(cells, shows)) {
      headings.emplace_back(heading);
    }
  };
  add_if(kReadingHeading,
         [&](const Cell& cell) { return cell.rate->reading != cells.front().rate->reading; });
  for (const Column& column : Columns()) {
    add_if(column.heading, [&](const Cell& cell) { return cell.column == &column; });
  }
  add_if(kIntervalHeading, [](const Cell& cell) { return cell.rate->interval.has_value(); });
  return headings;
}

void AddRows(Cells cells, RateTable& table) {
  const std::vector<std::string>& headings = table.headings;
  RateRow row{cells.front().rate->subject, "", std::vector<std::string>(headings.size())};
  std::vector<RateRow> bounds;
  const auto put = [&](RateRow& into, std::string_view heading, std::string text) {
    const auto at =
        static_cast<std::size_t>(std::ranges::find(headings, heading) - headings.begin());
    if (at < headings.size() && into.cells[at].empty()) into.cells[at] = std::move(text);
  };
  for (const auto& [rate, column] : cells) {
    put(row, kReadingHeading, std::to_string(rate->reading));
    put(row, column->heading, FormatAmount(rate->value, column->unit));
    if (rate->interval) put(row, kIntervalHeading, FormatAmount(*rate->interval, Unit::kSeconds));
    if (!rate->bounds) continue;
    if (bounds.empty()) {
      const std::vector<std::string> blank(headings.size());
      bounds = {{row.subject, "at least", blank}, {row.subject, "at most", blank}};
    }
    put(bounds.front(), column->heading, FormatAmount(rate->bounds->low, column->unit));
    put(bounds.back(), column->heading, FormatAmount(rate->bounds->high, column->unit));
  }
  std::ranges::replace(row.cells, std::string(), std::string("-"));
  table.rows.push_back(std::move(row));
  table.rows.insert(table.rows.end(), bounds.begin(), bounds.end());
}

std::string GapSubject(const Unavailable& gap) {
  std::string text = gap.subject == Subject{} ? "all figures" : NameOf(gap.subject);
  if (!gap.report.empty()) text += " in " + OneLine(gap.report);
  if (gap.source == Source::kNetwork) return text + ", from the network counters";
  if (gap.source == Source::kSummary) return text + ", from the kubelet's summary";
  if (gap.source == Source::kUnknown || !gap.metric.empty() || !gap.subject.pod.empty())
    return text;
  return text + (gap.source == Source::kCadvisor ? ", from cAdvisor" : ", from /proc/stat");
}

}  // namespace

std::vector<RateTable> TablesOf(const Rates& rates) {
  std::vector<Cell> all;
  all.reserve(rates.rates.size());
  for (const Rate& rate : rates.rates) all.push_back({&rate, &ColumnOf(rate)});
  std::ranges::sort(all, {}, [](const Cell& cell) {
    return std::tuple_cat(cell.TableKey(), cell.RowKey(), std::tie(cell.column));
  });

  std::vector<RateTable> tables;
  for (Cells rest = all; !rest.empty();) {
    Cells cells = TakeGroup(rest, &Cell::TableKey);
    RateTable table{std::string(Title(cells.front().column->section)), HeadingsOf(cells)};
    const std::string& report = cells.front().rate->report;
    if (!report.empty()) table.title += ", in " + OneLine(report);
    while (!cells.empty()) AddRows(TakeGroup(cells, &Cell::RowKey), table);
    tables.push_back(std::move(table));
  }
  return tables;
}

std::vector<Gap> GapsOf(const Rates& rates) {
  // The missing metrics, grouped by reason and then by subject.
  std::map<std::string_view, std::map<std::string, std::vector<std::string>>> missing;
  for (const Unavailable& gap : rates.unavailable) {
    std::vector<std::string>& metrics = missing[gap.reason][GapSubject(gap)];
    if (!gap.metric.empty() && std::ranges::count(metrics, gap.metric) == 0) {
      metrics.push_back(gap.metric);
    }
  }
  constexpr std::size_t kNamed = 3;
  std::vector<Gap> gaps;
  for (const auto& [reason, subjects] : missing) {
    Gap& gap = gaps.emplace_back(Gap{OneLine(reason)});
    for (const auto& [subject, metrics] : subjects) {
      const std::string names =
          metrics.size() > kNamed ? Count(metrics.size(), "metric") : Join(metrics, ", ");
      gap.subjects.push_back(metrics.empty() ? subject : fmt::format("{}: {}", subject, names));
    }
  }
  return gaps;
}

}  // namespace whelk::rates
