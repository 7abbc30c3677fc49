// The shim's connection to the harness.
#pragma once

#include <string>
#include <string_view>

#include <whelk/sandbox/stubs/shim_protocol.hpp>
#include <whelk/support/fd.hpp>

namespace whelk::shim {

// Says why the stub cannot work, and exits 125.
[[noreturn]] void ExitWithError(std::string_view why);

class ServerConnection {
 public:
  // Finds the socket beside the link through which this program was executed. The environment
  // plays no part, so `env -i` does no harm.
  ServerConnection();

  // The name of that link.
  const std::string& name() const { return name_; }
  int descriptor() const { return socket_.get(); }

  void Send(const wire::Writer& message);
  std::string Receive();

  // Sends each descriptor above 2 that this process inherited.
  void SendDescriptors();

  // Tells the harness the status, and exits with it.
  [[noreturn]] void Exit(int status);

 private:
  std::string name_;
  Fd socket_;
  std::string received_;
};

}  // namespace whelk::shim
