// An owner for a file descriptor, and functions that read and write one. It is header-only because
// the static helper programs use it too.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <utility>

namespace whelk {

// Closes its descriptor when it is destroyed.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd() { Close(); }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  void Close() {
    if (fd_ >= 0) ::close(std::exchange(fd_, -1));
  }

 private:
  int fd_ = -1;
};

struct Pipe {
  // Creates both ends with O_CLOEXEC. On failure, returns false and leaves the cause in errno.
  [[nodiscard]] bool Open() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return false;
    read_end = Fd(ends[0]);
    write_end = Fd(ends[1]);
    return true;
  }

  Fd read_end;
  Fd write_end;
};

// Writes all of `data`. On failure returns false and leaves the cause in errno.
inline bool WriteAll(int fd, std::string_view data) {
  while (!data.empty()) {
    const ssize_t written = ::write(fd, data.data(), data.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return false;
    data.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

// Appends the bytes of one read to `into`, and returns what read(2) returned.
inline ssize_t ReadSome(int fd, std::string& into) {
  std::array<char, 65536> buffer;  // NOLINT(*-member-init): read fills it
  ssize_t count = 0;
  do {
    count = ::read(fd, buffer.data(), buffer.size());
  } while (count < 0 && errno == EINTR);
  if (count > 0) into.append(buffer.data(), static_cast<std::size_t>(count));
  return count;
}

// Appends everything up to the end of the file. On failure, returns false and leaves the cause in
// errno.
inline bool ReadAll(int fd, std::string& into) {
  ssize_t count = 0;
  do {
    count = ReadSome(fd, into);
  } while (count > 0);
  return count == 0;
}

}  // namespace whelk
