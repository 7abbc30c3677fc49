// kubectl's tables, and the pieces that they share with its descriptions.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

inline constexpr const char* kAbsent = "<none>";

using Row = std::vector<std::string>;

// As Go's tabwriter lays rows out. A row's last cell is in no column, and a column ends at a row
// that does not reach it. Each column is `gap` wider than its cells, and at least `least` wide.
std::string Aligned(const std::vector<Row>& rows, std::size_t gap = 3, std::size_t least = 6);

// "45s", "3m20s", "16m", "5h10m", "3d4h", "2y9d": the older, the coarser.
std::string Age(const std::string& timestamp, Time now);

// Each is kAbsent if there are none. A label is KEY=VALUE.
std::string Labels(const Document& object, std::string_view separator);
std::string Roles(const Document& node);

struct TableStyle {
  bool wide = false;
  bool headers = true;
  bool namespaces = false;
  bool labels = false;
  // pod/NAME, as when several types are listed.
  bool kinds = false;
};

struct Cell {
  std::string header{};
  std::string text{};
  // Shown only by `-o wide`.
  bool wide = false;
};

// An object's row of a table, as the server makes it.
std::vector<Cell> CellsOf(const Document& object, Time now);

// "pod/NAME".
std::string QualifiedName(const Document& object);

// `objects` are at least one, all of one kind.
std::string Table(std::span<const Document> objects, const TableStyle& style, Time now);

// `spec` is HEADER:PATH,... A bad one is an Error.
std::string CustomTable(std::span<const Document> objects, std::string_view spec, bool headers);

}  // namespace whelk::mocks::internal
