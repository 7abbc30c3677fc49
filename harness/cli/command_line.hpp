// Hands a command line to its subcommand.
#pragma once

#include <whelk/report/console.hpp>

#include "exit_code.hpp"

namespace whelk {

// Runs the subcommand that the arguments name. Bad usage is an Error.
ExitCode Dispatch(int argc, const char* const* argv, Console& console);

}  // namespace whelk
