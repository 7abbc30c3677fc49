// The messages between whelk and the reaper program (harness/helpers/reaper).
//
// whelk sends a launch request as one message: the argv, the variables as NAME=VALUE, the
// directory, whether the command leads its process group, and the target number of each attached
// descriptor. An empty message kills the processes of the previous request.
#pragma once

namespace whelk {

// The descriptor number of the stream socket in the reaper.
inline constexpr int kReaperSocket = 3;

struct ReaperReport {
  enum Kind : int {
    kStarted,      // value: the command's pid
    kInGroup,      // value: the id of its process group
    kCannotEnter,  // value: errno from chdir
    kCannotExec,   // value: errno
    kExited,       // value: the command's wait status
    kIdle,         // No process is left, and the reaper is waiting for the next request.
  };
  Kind kind = kStarted;
  int value = 0;
};

}  // namespace whelk
