// Runs a command as `timeout` does, with real processes and signals but a virtual clock.
#pragma once

#include "server_connection.hpp"

namespace whelk::shim {

// Runs the command, and exits as GNU timeout would.
[[noreturn]] void Supervise(ServerConnection& connection, wire::Supervision plan);

}  // namespace whelk::shim
