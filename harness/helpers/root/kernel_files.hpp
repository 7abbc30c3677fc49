// The /proc and /sys of a private root. Neither can be a layer of an overlay, so each of the test's
// files is mounted over the real one. A directory that lacks such a file is rebuilt from symlinks.
#pragma once

#include "system.hpp"

namespace whelk::root {

// Holds the real /proc and /sys, and the directory `rebuilt`.
inline constexpr const char* kKernelFiles = "/dev/.kernel";

class KernelFiles {
 public:
  // Mounts both directories. The process must be in the private root.
  KernelFiles();

  static bool Holds(const fs::path& path) {
    return IsAtOrBelow(path, "/proc") || IsAtOrBelow(path, "/sys");
  }

  // Replaces a setting such as /proc/sys/vm/swappiness with a writable copy.
  void MakeWritable(const fs::path& file) const;

  // These keep a rebuilt /proc up to date.
  void OnStart(pid_t pid) const;
  void OnExit(pid_t pid) const;

 private:
  void MountTestFiles(const fs::path& directory, bool inside_rebuilt);
  // The directories of the top overlay that the real /proc and /sys cover.
  const Layer& Covered(const fs::path& path) const {
    return IsAtOrBelow(path, "/proc") ? proc_ : sys_;
  }
  Fd FindCovered(const fs::path& path) const;

  Layer proc_{"/proc"};
  Layer sys_{"/sys"};
  Layer rebuilt_{fs::path(kKernelFiles) / "rebuilt"};
  bool lists_processes_ = false;
};

}  // namespace whelk::root
