// The shim's connection to the StubServer in whelk.
#pragma once

#include <string>
#include <string_view>

#include <whelk/sandbox/stubs/shim_protocol.hpp>
#include <whelk/support/fd.hpp>

namespace whelk::shim {

class ServerConnection {
 public:
  // Connects to the socket next to the symlink through which this program was executed. No
  // environment variable is needed, so stubs work under `env -i`.
  ServerConnection();

  // The name of that symlink, which is the name of the stubbed tool.
  const std::string& name() const { return name_; }
  int descriptor() const { return socket_.get(); }

  void Send(const wire::Writer& message);
  std::string Receive();

  // Sends each descriptor above 2 that this process inherited.
  void SendDescriptors();

  // Reports the status to the server, and exits with that status.
  [[noreturn]] void Exit(int status);

 private:
  std::string name_;
  Fd socket_;
  std::string received_;
};

}  // namespace whelk::shim
