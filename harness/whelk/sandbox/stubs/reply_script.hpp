// Internal operations on a Reply, which the public header does not offer.
#pragma once

#include <optional>

#include <whelk/sandbox/reply.hpp>
#include <whelk/sandbox/stubs/shim_protocol.hpp>

namespace whelk {

class ReplyScript {
 public:
  // Returns the reply that runs a command as `timeout` does.
  static Reply Supervise(const wire::Supervision& plan);

  // Returns `reply`, changed to print only `percent` of its stdout and to exit with `status`, if
  // that is given.
  static Reply TruncateOutput(Reply reply, int percent, std::optional<int> status);

  // Returns `reply`, changed to tell the stubs' interceptor if it prints nothing on stdout.
  static Reply ReportSilence(Reply reply);

  // Returns `reply`, changed to print `warning` on stderr first.
  static Reply WithWarning(Reply reply, std::string warning);

  // Returns the time limit that `reply` puts on the calls of its child processes.
  static const std::optional<TimeoutLimits>& BoundOf(const Reply& reply) { return reply.bound_; }

  // Encodes the reply as steps for the shim. `shell` is the command that runs the reply's code.
  static wire::Writer Encode(const Reply& reply, const Call& call,
                             const std::vector<std::string>& shell);
};

}  // namespace whelk
