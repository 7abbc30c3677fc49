#include <ostream>

#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/shell.hpp>

namespace whelk {

std::string_view Name(Shell shell) { return kShellTable.at(static_cast<std::size_t>(shell)).name; }

void PrintTo(Shell shell, std::ostream* out) { *out << Name(shell); }

}  // namespace whelk
