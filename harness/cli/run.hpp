// whelk run, and whelk under the name bats.
#pragma once

#include <span>
#include <string>

#include <whelk/report/console.hpp>

#include "exit_code.hpp"

namespace whelk {

// Prints its own errors, and exits as bats does: 0 or 1.
ExitCode RunBats(std::span<const std::string> args, bool as_bats, Console& console);

}  // namespace whelk
