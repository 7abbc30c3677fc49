// The system calls that may have to wait for a decision of the `confine` helper. This is
// header-only, because the helper uses it too.
#pragma once

#include <sys/syscall.h>

#include <array>

namespace whelk {

// A system call that changes a file without opening it for writing.
struct FileCall {
  enum class Change { kAttributes, kTimes, kSize };
  static constexpr int kNone = -1;

  int number = 0;
  // The index of the argument that holds each value, or kNone.
  int descriptor = kNone;
  int path = kNone;
  int flags = kNone;
  bool follows_links = true;
  Change change = Change::kAttributes;
};

// Newer than the headers of Debian 12, and the same on every architecture.
inline constexpr int kFchmodat2 = 452;

inline constexpr auto kFileCalls = std::to_array<FileCall>({
    {.number = SYS_fchmod, .descriptor = 0},
    {.number = SYS_fchmodat, .descriptor = 0, .path = 1},
    {.number = kFchmodat2, .descriptor = 0, .path = 1, .flags = 3},
    {.number = SYS_fchown, .descriptor = 0},
    {.number = SYS_fchownat, .descriptor = 0, .path = 1, .flags = 4},
    {.number = SYS_setxattr, .path = 0},
    {.number = SYS_lsetxattr, .path = 0, .follows_links = false},
    {.number = SYS_fsetxattr, .descriptor = 0},
    {.number = SYS_removexattr, .path = 0},
    {.number = SYS_lremovexattr, .path = 0, .follows_links = false},
    {.number = SYS_fremovexattr, .descriptor = 0},
    {.number = SYS_truncate, .path = 0, .change = FileCall::Change::kSize},
    {.number = SYS_utimensat,
     .descriptor = 0,
     .path = 1,
     .flags = 3,
     .change = FileCall::Change::kTimes},
#ifdef SYS_chmod  // Newer architectures have only the forms above.
    {.number = SYS_chmod, .path = 0},
    {.number = SYS_chown, .path = 0},
    {.number = SYS_lchown, .path = 0, .follows_links = false},
    {.number = SYS_utime, .path = 0, .change = FileCall::Change::kTimes},
    {.number = SYS_utimes, .path = 0, .change = FileCall::Change::kTimes},
    {.number = SYS_futimesat, .descriptor = 0, .path = 1, .change = FileCall::Change::kTimes},
#endif
});

// The system calls that signal the process given in their first argument.
inline constexpr auto kSignalCalls = std::to_array<int>(
    {SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo});

}  // namespace whelk
