// The address of a Unix socket, for both ends of a test.
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <string>

namespace whelk {

class UnixAddress {
 public:
  // A path, or `@` and an abstract name.
  explicit UnixAddress(const std::string& name) {
    address_.sun_family = AF_UNIX;
    name.copy(address_.sun_path, sizeof address_.sun_path - 1);
    if (name.starts_with('@')) address_.sun_path[0] = '\0';
  }

  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address_); }

 private:
  sockaddr_un address_{};
};

}  // namespace whelk
