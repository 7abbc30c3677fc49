// A kubectl that answers `get`, `describe` and `logs` from a model cluster.
//
//   Stub kubectl{box, "kubectl", Kubectl(cluster)};
//   ON_CALL(kubectl, Run(HasFlag("--raw"))).WillByDefault(Kubectl(cluster, KubectlFault::kCut));
#pragma once

#include <whelk/mocks/cluster.hpp>
#include <whelk/sandbox/reply.hpp>

namespace whelk::mocks {

// What goes wrong between kubectl and the cluster. kubectl's words for it depend on the request:
// a listing, --raw or logs. Bad usage is still refused first, but a call that is not modelled gets
// the fault.
enum class KubectlFault {
  kNone,
  // Succeeds, with "Warning: ..." on stderr.
  kWarning,
  // Succeeds with nothing: an empty list, body or log.
  kEmpty,
  kUnauthorized,
  kForbidden,
  // 404, 500 and 503.
  kNotFound,
  kInternalError,
  kUnavailable,
  // The API server's port is closed.
  kRefused,
  // The connection closes before the headers. All but --raw try again for a while.
  kClosed,
  // The kubelet's port is closed, or is open and as kSilent. Listings still work.
  kKubeletDown,
  kKubeletSilent,
  // The body ends part way. --raw prints it to the middle of a row of container_cpu_usage_..., and
  // fails; a listing prints nothing, and fails; logs prints half, and succeeds.
  kCut,
  // As kCut, but the rest never comes: fails after --request-timeout, or hangs without one.
  kStall,
  // No answer: fails after --request-timeout (five times that for a listing and four for logs,
  // which try discovery first), or hangs without one.
  kSilent,
};

// The exit status for real usage that the mocks do not model. No real kubectl or talosctl uses it.
// Such a call also draws a warning on the test program's stderr.
inline constexpr int kNotModelled = 70;

// A Responder, and so a GoogleMock action. `cluster` must outlive it, and may change between calls.
// To slow or cut a reply, start from it: `Kubectl(cluster)(call).After(19s)`.
Responder Kubectl(const Cluster& cluster, KubectlFault fault = KubectlFault::kNone);
Responder Kubectl(const Cluster&& cluster, KubectlFault fault = KubectlFault::kNone) = delete;

}  // namespace whelk::mocks
