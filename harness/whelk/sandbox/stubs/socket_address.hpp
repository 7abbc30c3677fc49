// The address of the Unix socket in a StubDirectory. It is header-only because the shim uses it
// too.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <string>

#include <whelk/support/fd.hpp>

namespace whelk {

inline constexpr const char* kSocketName = ".socket";

class SocketAddress {
 public:
  static constexpr socklen_t kSize = sizeof(sockaddr_un);

  explicit SocketAddress(const std::string& directory) {
    std::string path = directory + '/' + kSocketName;
    // An address holds only 108 bytes, so a longer path goes through a descriptor of the directory.
    if (path.size() >= sizeof address_.sun_path) {
      directory_ = Fd(::open(directory.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
      path = "/proc/self/fd/" + std::to_string(directory_.get()) + '/' + kSocketName;
    }
    address_.sun_family = AF_UNIX;
    path.copy(address_.sun_path, sizeof address_.sun_path - 1);
  }

  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address_); }

 private:
  Fd directory_;
  sockaddr_un address_{};
};

}  // namespace whelk
