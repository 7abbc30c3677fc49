// Parses whelk's command line, and runs the subcommand that it names.
#pragma once

#include <whelk/report/console.hpp>

#include "exit_code.hpp"

namespace whelk {

// Throws an Error for bad usage.
ExitCode Dispatch(int argc, const char* const* argv, Console& console);

}  // namespace whelk
