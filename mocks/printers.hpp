// kubectl's formats for people: tables and descriptions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <whelk/mocks/document.hpp>
#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

struct TableStyle {
  bool wide = false;
  bool headers = true;
  bool namespaces = false;
  bool labels = false;
  // pod/NAME, as when several types are listed.
  bool kinds = false;
};

// "pod/NAME".
std::string QualifiedName(const Document& object);

// `objects` are at least one, all of one kind.
std::string Table(std::span<const Document> objects, const TableStyle& style, Time now);

// `spec` is HEADER:PATH,... A bad one is an Error.
std::string CustomTable(std::span<const Document> objects, std::string_view spec, bool headers);

// The part of `kubectl describe` that the model has facts for.
std::string Description(const Document& object);
std::string EventsDescription(std::span<const Document> events, Time now);

}  // namespace whelk::mocks::internal
