// The process side of `timeout`: real children and real signals, with the alarm on virtual time.
#pragma once

#include "server_connection.hpp"

namespace whelk::shim {

// Runs the command, and ends as GNU timeout would.
[[noreturn]] void Supervise(ServerConnection& connection, wire::Supervision plan);

// Ends this process by `signal`, leaving no core file.
[[noreturn]] void ExitBySignal(int signal);

}  // namespace whelk::shim
