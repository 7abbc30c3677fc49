// Detects whether a process tree is running, waiting for an outside event, or blocked.
// It asks the kernel, because waiting cannot prove that a tree on a loaded machine is idle.
#pragma once

#include <sys/types.h>

namespace whelk {

enum class Activity {
  kBusy,            // A thread is running, or was running a moment ago.
  kWaitingOutside,  // All threads sleep, but one waits for a real timer or a socket, or cannot be
                    // inspected.
  kBlocked,         // All threads sleep, and only whelk could wake one.
};

// Inspects `root` and its descendants. Any result other than kBusy was true of all of these
// processes at one instant, even on a heavily loaded machine.
Activity ObserveActivity(pid_t root);

}  // namespace whelk
