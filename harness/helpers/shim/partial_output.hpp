// Makes a command, real or stubbed, give only a part of its output.
#pragma once

#include "server_connection.hpp"

namespace whelk::shim {

// Returns in a child process, which is to go on as the command. This one prints `percent` of what
// the child writes to stdout, and exits with `status`, or if that is -1, as the child did.
void TruncateOutput(ServerConnection& connection, int percent, int status);

}  // namespace whelk::shim
