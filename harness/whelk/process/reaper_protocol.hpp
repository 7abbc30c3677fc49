// What whelk and a keeper (harness/shim/keeper.cpp) say to each other.
//
// whelk sends an order as one message: the argv, the variables as NAME=VALUE, the directory,
// whether it leads its group, and then the number that each attached descriptor is to have. An
// empty message ends the last order.
#pragma once

namespace whelk {

// The keeper's end of their stream socket.
inline constexpr int kReaperSocket = 3;

struct ReaperReport {
  enum Kind : int {
    kStarted,      // value: the command's pid
    kInGroup,      // value: the id of its process group
    kCannotEnter,  // value: errno, of the directory
    kCannotExec,   // value: errno
    kExited,       // value: the command's wait status
    kIdle,         // No process is left, and it awaits the next order.
  };
  Kind kind = kStarted;
  int value = 0;
};

}  // namespace whelk
