// Applies Landlock and seccomp restrictions to the confined process.
#pragma once

#include <string>
#include <vector>

#include <whelk/support/fd.hpp>

namespace whelk::confine {

struct Policy {
  // The version of Landlock to use. seccomp and this helper enforce what that version cannot. It is
  // 0 under bubblewrap, where only the host's devices still need protection.
  int landlock = 0;
  // The writable paths, which are free of symlinks.
  std::vector<std::string> writable{};
};

// Permanently restricts this process and its descendants. Returns the descriptor that receives
// their seccomp notifications, if there will be any. Throws std::system_error.
Fd Restrict(const Policy& policy);

}  // namespace whelk::confine
