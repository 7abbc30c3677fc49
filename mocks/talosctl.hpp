// A talosctl that answers `read` and `dmesg` from a model cluster.
//
//   box.Stage("talosconfig", kTalosconfig);
//   Stub talosctl{box, "talosctl", Talosctl(cluster)};
#pragma once

#include <string_view>

#include <whelk/mocks/cluster.hpp>
#include <whelk/sandbox/reply.hpp>

namespace whelk::mocks {

// A config that talosctl accepts. It reads the file that it is given: one that is empty, is not
// YAML or has no contexts fails in the real words, and a missing one is also created.
inline constexpr std::string_view kTalosconfig =
    "context: test\n"
    "contexts:\n"
    "    test:\n"
    "        endpoints: []\n";

// What goes wrong between talosctl and the node. Bad usage and a bad config still come first,
// but a call that is not modelled gets the fault.
enum class TalosctlFault {
  kNone,
  // Succeeds, with "WARNING: ..." on stderr.
  kWarning,
  // Succeeds with nothing.
  kEmpty,
  // The port is closed, as it is on an address that no node has.
  kRefused,
  // The port is open but silent: fails after 20 s, or says that it was cancelled on a TERM.
  kSilent,
  kPermissionDenied,
  // Prints about half, ending mid-line, and fails.
  kCut,
  // As kCut, but hangs until a TERM, and then says that it was cancelled.
  kStall,
};

// A Responder, and so a GoogleMock action. `cluster` must outlive it, and may change between calls.
Responder Talosctl(const Cluster& cluster, TalosctlFault fault = TalosctlFault::kNone);
Responder Talosctl(const Cluster&& cluster, TalosctlFault fault = TalosctlFault::kNone) = delete;

}  // namespace whelk::mocks
