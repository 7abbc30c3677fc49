// The side of a Reply that only the stub engine sees.
#pragma once

#include <optional>

#include <whelk/sandbox/reply.hpp>
#include <whelk/sandbox/stubs/shim_protocol.hpp>

namespace whelk {

class ReplyScript {
 public:
  // The reply of `timeout`.
  static Reply Supervise(const wire::Supervision& plan);

  // The same, but only `percent` of its stdout is printed, and it exits with `status` if that is
  // given.
  static Reply TruncateOutput(Reply reply, int percent, std::optional<int> status);

  // The same, after `warning` on stderr.
  static Reply WithWarning(Reply reply, std::string warning);

  // The bound that a reply puts on the calls below it.
  static const std::optional<Bound>& BoundOf(const Reply& reply) { return reply.bound_; }

  // The steps for the shim.
  static wire::Writer Encode(const Reply& reply);
};

}  // namespace whelk
