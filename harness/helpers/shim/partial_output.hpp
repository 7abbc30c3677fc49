// Makes a real or stubbed command print only part of its output.
#pragma once

#include "server_connection.hpp"

namespace whelk::shim {

// Forks, and returns only in the child, which continues as the command. The parent prints `percent`
// of the child's stdout. It then exits with `status`, or with the child's status if `status` is -1.
void TruncateOutput(ServerConnection& connection, int percent, int status);

}  // namespace whelk::shim
