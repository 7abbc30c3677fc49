// Simulates the connection and the response for one call of the mock talosctl.
#pragma once

#include <optional>
#include <string>

#include <whelk/mocks/talosctl.hpp>
#include <whelk/mocks/talosctl/talosconfig.hpp>

namespace whelk::mocks::internal {

// `path` is used only for `read`. Commands other than `read` and `dmesg` have no output. Throws an
// Error with talosctl's message for a failure before the first byte of output.
Reply SendTalosRequest(const Cluster& cluster, TalosctlFault fault, const Call& call,
                       const TalosContext& context, const std::string& command,
                       const std::optional<std::string>& path = {});

}  // namespace whelk::mocks::internal
