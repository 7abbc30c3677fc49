// One talosctl request, from the connection on.
#pragma once

#include <optional>
#include <string>

#include <whelk/mocks/talosctl.hpp>
#include <whelk/mocks/talosctl/talosconfig.hpp>

namespace whelk::mocks::internal {

// `path` is only for `read`. Any command but that and `dmesg` has no output of its own. Throws an
// Error, in talosctl's words, for a failure before the first byte.
Reply SendTalosRequest(const Cluster& cluster, TalosctlFault fault, const Call& call,
                       const TalosContext& context, const std::string& command,
                       const std::optional<std::string>& path = {});

}  // namespace whelk::mocks::internal
