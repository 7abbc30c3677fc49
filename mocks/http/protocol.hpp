// What only a real client asks of the API server: discovery, and tables.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

// The document at one of the paths that say what the server has.
std::optional<std::string> DiscoveryAt(std::string_view path);

// An object or a list as a Table, which kubectl lays out for people.
std::string AsTable(std::string_view body, Time now);

}  // namespace whelk::mocks::internal
