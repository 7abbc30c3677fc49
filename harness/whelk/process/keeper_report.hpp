// What the keeper (harness/shim/keeper.cpp) tells whelk over its control socket.
#pragma once

namespace whelk {

struct KeeperReport {
  enum Kind : int {
    kStarted,     // value: the command's pid
    kCannotExec,  // value: errno
    kExited,      // value: the command's wait status
  };
  Kind kind = kStarted;
  int value = 0;
};

}  // namespace whelk
