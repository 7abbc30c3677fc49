// What the guard asks the kernel to enforce.
#pragma once

#include <string>
#include <vector>

#include <whelk/support/fd.hpp>

namespace whelk::confine {

struct Policy {
  // The version of Landlock to use. What it cannot refuse is left to seccomp and the guard.
  // 0 under bubblewrap, where only the machine's devices still need protecting.
  int landlock = 0;
  // Free of links.
  std::vector<std::string> writable{};
};

// Restricts this process and all that it starts, for good. Returns the descriptor on which their
// calls ask for a verdict, if any will. Throws std::system_error.
Fd Restrict(const Policy& policy);

}  // namespace whelk::confine
