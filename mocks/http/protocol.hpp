// The parts of the Kubernetes API that only a real kubectl uses: discovery and server-side tables.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

// Returns the discovery document at `path`, or nothing if `path` is not a discovery path.
std::optional<std::string> DiscoveryAt(std::string_view path);

// Converts an object or a list to a Table, from which kubectl prints its default output.
std::string AsTable(std::string_view body, Time now);

}  // namespace whelk::mocks::internal
