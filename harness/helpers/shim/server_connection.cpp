#include "server_connection.hpp"

#include <dirent.h>
#include <sys/auxv.h>

#include <cstdlib>
#include <cstring>

#include <climits>

#include <whelk/process/helper_exit.hpp>
#include <whelk/process/own_socket.hpp>
#include <whelk/sandbox/stubs/socket_address.hpp>
#include <whelk/support/socket_messages.hpp>

namespace whelk::shim {

ServerConnection::ServerConnection() : socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  // If a standard stream is closed, the socket must not take its number, or the reply's output
  // would go to the socket.
  if (socket_.get() <= STDERR_FILENO) socket_ = Fd(::fcntl(socket_.get(), F_DUPFD_CLOEXEC, 3));
  MarkAsOwnSocket(socket_.get());

  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how getauxval returns a string.
  const std::string invoked = reinterpret_cast<const char*>(::getauxval(AT_EXECFN));
  // A test may have created a symlink to the stub in another directory, so follow symlinks.
  std::string path = invoked;
  for (int hops = 0; hops < 40; ++hops) {
    const std::string directory = path.substr(0, path.rfind('/') + 1);
    const SocketAddress address(directory.empty() ? "." : directory);
    if (::connect(socket_.get(), address.get(), SocketAddress::kSize) == 0) {
      name_ = path.substr(directory.size());
      return;
    }
    std::string target(PATH_MAX, '\0');
    const ssize_t size = ::readlink(path.c_str(), target.data(), target.size());
    if (size <= 0) break;
    target.resize(static_cast<std::size_t>(size));
    path = target.starts_with('/') ? target : directory + target;
  }
  ExitWithError(invoked + " is a stub, but the test that created it is not running");
}

void ServerConnection::Send(const wire::Writer& message) {
  if (!wire::Send(socket_.get(), message))
    ExitWithError(name_ + " is a stub, but its test has ended");
}

void ServerConnection::SendDescriptors() {
  DIR* listing = ::opendir("/proc/self/fd");
  if (listing == nullptr)
    ExitWithError(std::string("cannot list /proc/self/fd: ") + std::strerror(errno));
  std::vector<int> descriptors;
  wire::Writer message;
  message.Put(wire::Request::kDescriptors);
  while (const dirent* entry = ::readdir(listing)) {
    const auto fd = static_cast<int>(std::strtol(entry->d_name, nullptr, 10));
    if (fd <= STDERR_FILENO || fd == socket_.get() || fd == ::dirfd(listing)) continue;
    descriptors.push_back(fd);
    message.Put(fd);
  }
  ::closedir(listing);
  if (!wire::SendAttached(socket_.get(), wire::Frame(message), descriptors))
    ExitWithError(std::string("cannot send the open file descriptors: ") + std::strerror(errno));
}

std::string ServerConnection::Receive() {
  while (true) {
    if (auto message = wire::TakeMessage(received_)) return *message;
    if (ReadSome(socket_.get(), received_) <= 0)
      ExitWithError(name_ + " is a stub, but its test has ended");
  }
}

void ServerConnection::Exit(int status) {
  wire::Send(socket_.get(), wire::Writer().Put(wire::Request::kExit).Put(status));
  ::_exit(status);
}

}  // namespace whelk::shim
