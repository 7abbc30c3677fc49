#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>

#include <whelk/mocks/api/fields.hpp>
#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/kubectl/printers.hpp>
#include <whelk/mocks/not_modelled.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

// Returns the width in characters, not bytes.
std::size_t Width(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

// kubectl's column writer gives these characters a meaning.
std::string PlainCell(std::string text) {
  if (text.find_first_of("\t\v\f\n\r\x1b") == std::string::npos) return text;
  throw NotModelled("a control character in a table");
}

// Applies kubectl's display options to the row that the server provides.
std::vector<Cell> StyledCells(const ResourceType& type, const Document& object,
                              const TableStyle& style, Time now) {
  std::vector<Cell> cells;
  if (style.namespaces) {
    cells.push_back({"NAMESPACE", TextAt(object.value(), "metadata.namespace")});
  }
  bool unqualified = style.kinds;
  for (Cell& cell : CellsOf(type, object.value(), now)) {
    if (cell.header == "NAME" && std::exchange(unqualified, false)) {
      cell.text = QualifiedKind(object.value()) + "/" + cell.text;
    }
    for (char& c : cell.header) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    const std::size_t line_end = cell.text.find_first_of("\f\n\r");
    if (line_end != std::string::npos) cell.text.replace(line_end, std::string::npos, "...");
    if (style.wide || !cell.wide) cells.push_back(std::move(cell));
  }
  if (style.labels) cells.push_back({"LABELS", Labels(object, ",")});
  return cells;
}

}  // namespace

std::string Aligned(const std::vector<Row>& rows, std::size_t gap, std::size_t least) {
  std::vector<std::size_t> widths;
  std::string text;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const std::size_t columns = row->size() - 1;
    widths.resize(std::min(widths.size(), columns));
    for (std::size_t at = widths.size(); at < columns; ++at) {
      std::size_t& width = widths.emplace_back(least);
      for (auto below = row; below != rows.end() && below->size() > at + 1; ++below) {
        width = std::max(width, Width((*below)[at]) + gap);
      }
    }
    for (std::size_t at = 0; at < columns; ++at) {
      text += (*row)[at] + std::string(widths[at] - Width((*row)[at]), ' ');
    }
    text += row->back() + "\n";
  }
  return text;
}

std::string Labels(const Document& object, std::string_view separator) {
  Row pairs;
  for (const auto& [key, value] : MapAt(object.value(), "metadata.labels"))
    pairs.push_back(key + "=" + value);
  return pairs.empty() ? kAbsent : Join(pairs, separator);
}

std::string QualifiedName(const Document& object) {
  return QualifiedKind(object.value()) + "/" + TextAt(object.value(), "metadata.name");
}

std::string Table(const ResourceType& type, std::span<const Document> objects,
                  const TableStyle& style, Time now) {
  std::vector<Row> rows(1);
  for (const Document& object : objects) {
    rows[0].clear();
    rows.emplace_back();
    for (const Cell& cell : StyledCells(type, object, style, now)) {
      rows.front().push_back(cell.header);
      rows.back().push_back(PlainCell(cell.text));
    }
  }
  if (!style.headers) rows.erase(rows.begin());
  return Aligned(rows);
}

std::string CustomTable(std::span<const Document> objects, std::string_view spec, bool headers) {
  if (spec.empty()) throw Error("custom-columns format specified but no custom columns given");
  std::vector<Row> rows(objects.size() + 1);
  for (const std::string& column : Split(spec, ',')) {
    const std::size_t colon = column.find(':');
    if (colon == std::string::npos) {
      throw Error(fmt::format(
          "unexpected custom-columns spec: {}, expected <header>:<json-path-expr>", column));
    }
    rows[0].push_back(column.substr(0, colon));
    for (std::size_t at = 0; at < objects.size(); ++at) {
      Row values;
      for (const Document& value : objects[at].Find(column.substr(colon + 1)))
        values.push_back(GoValue(value.value()));
      rows[at + 1].push_back(values.empty() ? kAbsent : PlainCell(Join(values, ",")));
    }
  }
  if (!headers) rows.erase(rows.begin());
  return Aligned(rows);
}

}  // namespace whelk::mocks::internal
