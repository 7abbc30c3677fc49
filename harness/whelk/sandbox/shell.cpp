#include <ostream>

#include <whelk/sandbox/shell.hpp>

namespace whelk {

std::string_view Name(Shell shell) {
  constexpr std::array<std::string_view, kAllShells.size()> kNames{"dash", "bash", "busybox"};
  return kNames.at(static_cast<std::size_t>(shell));
}

void PrintTo(Shell shell, std::ostream* out) { *out << Name(shell); }

}  // namespace whelk
