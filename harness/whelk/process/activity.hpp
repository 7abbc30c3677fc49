// Whether a tree of processes can make progress by itself.
#pragma once

#include <sys/types.h>

namespace whelk {

enum class Activity {
  kBusy,            // Something is running, or was a moment ago.
  kWaitingOutside,  // All sleep, but one waits for a real timer or for the network.
  kBlocked,         // All sleep, and only one of them or whelk could wake another.
};

// Looks at `root` and everything below it. An answer other than kBusy was true of all of them at
// one instant, however loaded the machine is.
Activity ObserveActivity(pid_t root);

}  // namespace whelk
