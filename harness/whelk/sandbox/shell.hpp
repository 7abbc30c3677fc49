// The shells that a sandbox can run.
#pragma once

#include <array>
#include <iosfwd>
#include <string_view>

namespace whelk {

enum class Shell { kDash, kBash, kBusybox };

inline constexpr std::array kAllShells{Shell::kDash, Shell::kBash, Shell::kBusybox};

// "dash", "bash" or "busybox".
std::string_view Name(Shell shell);

void PrintTo(Shell shell, std::ostream* out);

}  // namespace whelk
