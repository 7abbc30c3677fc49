// Messages between whelk and its helper programs. Both come from one build on one machine, so
// numbers go in native byte order. Header-only, since the helpers use it too.
#pragma once

#include <sys/socket.h>

#include <cerrno>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace whelk::wire {

template <typename T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

class Writer {
 public:
  Writer& Put(Scalar auto value) {
    const auto wide = static_cast<std::int64_t>(value);
    bytes_.append(reinterpret_cast<const char*>(&wide), sizeof wide);
    return *this;
  }
  Writer& Put(std::string_view text) {
    Put(text.size()).bytes_.append(text);
    return *this;
  }
  Writer& Put(const std::vector<std::string>& list) {
    Put(list.size());
    for (const std::string& text : list) Put(text);
    return *this;
  }
  // Appends the bytes of another Writer.
  Writer& Splice(std::string_view encoded) {
    bytes_.append(encoded);
    return *this;
  }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Reads past the end give zeroes and empty strings.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}
  bool done() const { return rest_.empty(); }

  template <typename T>
  T Get() {
    if constexpr (Scalar<T>) {
      std::int64_t wide = 0;
      Take(sizeof wide).copy(reinterpret_cast<char*>(&wide), sizeof wide);
      return static_cast<T>(wide);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return std::string(Take(Get<std::size_t>()));
    } else {
      T list;
      for (auto left = Get<std::size_t>(); left > 0 && !done(); --left) {
        list.push_back(Get<std::string>());
      }
      return list;
    }
  }

 private:
  std::string_view Take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

// The message behind its length.
inline std::string Frame(const Writer& message) { return Writer().Put(message.bytes()).bytes(); }

// Returns false if the other side has gone.
inline bool SendBytes(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

inline bool Send(int socket, const Writer& message) { return SendBytes(socket, Frame(message)); }

// Removes the first message from `received`, if all of it is there.
inline std::optional<std::string> TakeMessage(std::string& received) {
  constexpr std::size_t kHeader = sizeof(std::int64_t);
  if (received.size() < kHeader) return std::nullopt;
  const auto size = Reader(received).Get<std::size_t>();
  if (received.size() - kHeader < size) return std::nullopt;
  std::string message = received.substr(kHeader, size);
  received.erase(0, kHeader + size);
  return message;
}

}  // namespace whelk::wire
