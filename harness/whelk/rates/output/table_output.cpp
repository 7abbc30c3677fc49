// Writes rates and diagnoses as text tables for a terminal.
#include <algorithm>
#include <numeric>
#include <ostream>
#include <utility>

#include <fmt/format.h>

#include <whelk/rates/diagnose/diagnosis_rules.hpp>
#include <whelk/rates/diagnosis.hpp>
#include <whelk/rates/output/formatting.hpp>
#include <whelk/rates/output/outputs.hpp>
#include <whelk/rates/output/rate_table.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

constexpr std::size_t kScreenWidth = 100;
constexpr std::size_t kColumnGap = 2;

// Wraps text to the screen's width and indents the continuation lines. A word is never split.
std::string Paragraph(std::string_view text, std::size_t indent) {
  std::string filled;
  std::string line(indent, ' ');
  bool fresh = true;
  for (const std::string& word : Split(text, ' ')) {
    if (!fresh && line.size() + 1 + word.size() > kScreenWidth) {
      filled += line + '\n';
      line.assign(indent + 2, ' ');
    } else if (!fresh) {
      line += ' ';
    }
    line += word;
    fresh = false;
  }
  return filled + line + '\n';
}

struct TableLine {
  std::string label{};
  std::vector<std::string> cells{};
};

// Names are long, so each node and pod is named once, in a line above its contents.
std::vector<TableLine> Outline(const RateTable& table) {
  std::vector<TableLine> lines{{"", table.headings}};
  Subject above;
  for (const RateRow& row : table.rows) {
    const Subject& subject = row.subject;
    const std::size_t before = lines.size();
    std::string indent = "  ";
    const auto level = [&](const std::string& name, bool changed) {
      if (name.empty()) return;
      if (changed || lines.size() > before) lines.push_back({indent + name});
      indent += "  ";
    };
    level(OneLine(subject.node), subject.node != above.node);
    level(PathOf({.ns = subject.ns, .pod = subject.pod}),
          subject.ns != above.ns || subject.pod != above.pod);
    level(OneLine(subject.container), subject.container != above.container);
    if (lines.size() == before) {
      const bool nameless = subject == Subject{} && row.bound.empty();
      lines.push_back({indent + (nameless ? NameOf(subject) : row.bound)});
    }
    lines.back().cells = row.cells;
    above = subject;
  }
  return lines;
}

std::string TableText(const RateTable& table) {
  const std::vector<TableLine> lines = Outline(table);
  std::vector<std::size_t> widths(table.headings.size());
  std::size_t label_width = 0;
  for (const TableLine& line : lines) {
    if (!line.cells.empty()) label_width = std::max(label_width, line.label.size());
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      widths[i] = std::max(widths[i], line.cells[i].size() + kColumnGap);
    }
  }
  const std::size_t figures = std::reduce(widths.begin(), widths.end());
  label_width = std::min(label_width, kScreenWidth - std::min(figures, kScreenWidth));

  std::string text = Paragraph(table.title, 0);
  for (const TableLine& line : lines) {
    const bool alone = !line.cells.empty() && line.label.size() > label_width;
    if (alone) text += line.label + '\n';
    text += fmt::format("{:{}}", alone ? "" : line.label, label_width);
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      text += fmt::format("{:>{}}", line.cells[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string GapsText(const std::vector<Gap>& gaps) {
  constexpr std::size_t kListed = 5;
  std::string text = "Unavailable\n";
  for (const Gap& gap : gaps) {
    text += Paragraph(gap.reason, 2);
    const std::size_t all = gap.subjects.size();
    const std::size_t shown = all <= kListed + 1 ? all : kListed;
    for (std::size_t i = 0; i < shown; ++i) text += Paragraph("- " + gap.subjects[i], 4);
    if (shown < all) text += fmt::format("    - {} more, which --format json lists\n", all - shown);
  }
  return text;
}

std::string DiagnosisText(const Diagnosis& diagnosis) {
  const std::string name = WorkerName(diagnosis) + ':';
  const std::string headline = Headline(diagnosis);
  const bool fits = name.size() + 1 + headline.size() <= kScreenWidth;
  std::string text = name + (fits ? ' ' : '\n') + headline + '\n';
  for (const std::string& figure : diagnosis.figures) text += Paragraph(figure, 2);
  for (const std::string& unknown : diagnosis.unknowns) text += Paragraph(unknown, 2);
  for (const std::string& rule : diagnosis.rules) text += Paragraph("Rule: " + rule, 2);
  return text;
}

}  // namespace

void WriteTable(const Rates& rates, std::ostream& out) {
  const char* separator = "";
  const auto write = [&](std::string_view block) {
    out << std::exchange(separator, "\n") << block;
  };
  for (const RateTable& table : TablesOf(rates)) write(TableText(table));
  if (!rates.unavailable.empty()) write(GapsText(GapsOf(rates)));
  if (rates.rates.empty()) write("No rate could be calculated.\n");
  for (const Diagnosis& diagnosis : Diagnose(rates)) write(DiagnosisText(diagnosis));
}

}  // namespace whelk::rates
