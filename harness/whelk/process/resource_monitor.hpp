// Detects a process tree that uses too much memory, starts too many processes or writes too much.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <optional>
#include <string>

#include <whelk/process/poller.hpp>

namespace whelk {

// The limits on the number of processes and on the bytes written are derived from `memory_limit`.
// A `memory_limit` of 0 turns all three limits off.
class ResourceMonitor {
 public:
  explicit ResourceMonitor(std::size_t memory_limit = 0);

  RealClock::time_point next_check() const { return next_check_; }

  // Measures the descendants of `root` if a check is due, and describes any limit that they exceed.
  std::optional<std::string> Check(pid_t root);

 private:
  std::size_t memory_limit_;
  RealClock::time_point next_check_ = RealClock::time_point::max();
};

}  // namespace whelk
