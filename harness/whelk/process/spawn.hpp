// posix_spawn with a clean slate. For ProcessTree's use: start processes through that.
#pragma once

#include <sys/types.h>

#include <whelk/process/command.hpp>

namespace whelk {

// Starts the command in a new process group, with default signal handling and no stray
// descriptors. Throws std::system_error.
pid_t Spawn(Command command);

}  // namespace whelk
