// The flags of every subcommand. The only user of CLI11, which is slow to compile.
#pragma once

#include <whelk/report/console.hpp>

#include "exit_code.hpp"

namespace whelk {

// Runs the subcommand that the arguments name. Bad usage is an Error.
ExitCode Dispatch(int argc, const char* const* argv, Console& console);

}  // namespace whelk
