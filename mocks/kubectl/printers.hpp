// Formats the mock kubectl's tables, and the values that `kubectl describe` also prints.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/api/tables/table.hpp>
#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

using Row = std::vector<std::string>;

// Aligns rows as Go's tabwriter does. A row's last cell belongs to no column, and a column ends at
// a row that is too short for it. Each column is `gap` wider than its cells, and at least `least`
// wide.
std::string Aligned(const std::vector<Row>& rows, std::size_t gap = 3, std::size_t least = 6);

// Returns kAbsent if there are no labels. A label is shown as KEY=VALUE.
std::string Labels(const Document& object, std::string_view separator);

struct TableStyle {
  bool wide = false;
  bool headers = true;
  bool namespaces = false;
  bool labels = false;
  // Whether names are shown as pod/NAME, as they are when several types are listed.
  bool kinds = false;
};

// Returns the name with its kind, such as "pod/NAME" or "deployment.apps/NAME".
std::string QualifiedName(const Document& object);

// `objects` must not be empty, and must all be of `type`.
std::string Table(const ResourceType& type, std::span<const Document> objects,
                  const TableStyle& style, Time now);

// `spec` has the form HEADER:PATH,... Throws an Error if it is invalid.
std::string CustomTable(std::span<const Document> objects, std::string_view spec, bool headers);

}  // namespace whelk::mocks::internal
