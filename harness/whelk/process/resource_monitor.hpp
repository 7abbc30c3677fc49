// Tells when a process tree has run wild.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <string>

#include <whelk/process/poller.hpp>

namespace whelk {

// Looks now and then at the processes below `root`. The caps on their number and on what they write
// follow from `memory_limit`. With a limit of 0 there are none.
class ResourceMonitor {
 public:
  ResourceMonitor(pid_t root, std::size_t memory_limit);

  RealClock::time_point next_look() const { return next_look_; }

  // The cap that they have passed, in words. Empty if there is none, or it is too soon to look.
  std::string Look();

 private:
  pid_t root_;
  std::size_t memory_limit_;
  RealClock::time_point next_look_;
};

}  // namespace whelk
