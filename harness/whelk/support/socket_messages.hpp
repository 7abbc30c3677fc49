// Sends and receives messages, with open file descriptors attached, over a Unix socket. It is
// header-only because the helper programs use it too.
#pragma once

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <whelk/support/fd.hpp>
#include <whelk/support/packing.hpp>

namespace whelk::wire {

// Wraps a message in a single field, so that the receiver can tell where the message ends.
inline std::string Frame(const Writer& message) { return Writer().Put(message.bytes()).bytes(); }

// Returns false if the peer has closed the socket.
inline bool SendBytes(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

inline bool Send(int socket, const Writer& message) { return SendBytes(socket, Frame(message)); }

// Removes the first message from `received`, if the whole message has arrived.
inline std::optional<std::string> TakeMessage(std::string& received) {
  std::string_view rest = received;
  std::optional<std::string> message(TakeField(rest));
  received.erase(0, received.size() - rest.size());
  return message;
}

// The message header and buffers for one call of sendmsg(2) or recvmsg(2).
struct SocketMessage {
  static constexpr std::size_t kMaxDescriptors = 253;  // The limit that Linux sets for one call.

  SocketMessage(char* bytes, std::size_t size, std::size_t descriptors) : data{bytes, size} {
    header.msg_iov = &data;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = CMSG_SPACE(descriptors * sizeof(int));
  }
  SocketMessage(const SocketMessage&) = delete;
  SocketMessage& operator=(const SocketMessage&) = delete;

  iovec data;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMaxDescriptors * sizeof(int))> control{};
  msghdr header{};
};

// Sends `bytes` and `descriptors`. Each batch of descriptors must travel with at least one byte. On
// failure, returns false and leaves the cause in errno.
inline bool SendAttached(int socket, std::string bytes, std::span<const int> descriptors) {
  while (!descriptors.empty()) {
    const auto batch =
        descriptors.first(std::min(descriptors.size(), SocketMessage::kMaxDescriptors));
    SocketMessage message(bytes.data(), batch.size() < descriptors.size() ? 1 : bytes.size(),
                          batch.size());
    cmsghdr* const rights = CMSG_FIRSTHDR(&message.header);
    rights->cmsg_len = CMSG_LEN(batch.size_bytes());
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), batch.data(), batch.size_bytes());

    const ssize_t sent = ::sendmsg(socket, &message.header, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return false;
    bytes.erase(0, static_cast<std::size_t>(sent));
    descriptors = descriptors.subspan(batch.size());
  }
  return SendBytes(socket, bytes);
}

// Like ReadSome, but also appends the descriptors that arrived with the bytes. Descriptors beyond
// this process's limit on open files are lost.
inline ssize_t ReceiveAttached(int socket, std::string& bytes, std::vector<Fd>& descriptors) {
  std::array<char, 65536> buffer;  // NOLINT(*-member-init): recvmsg fills it
  SocketMessage message(buffer.data(), buffer.size(), SocketMessage::kMaxDescriptors);
  ssize_t count = 0;
  do {
    count = ::recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC);
  } while (count < 0 && errno == EINTR);
  if (count <= 0) return count;
  bytes.append(buffer.data(), static_cast<std::size_t>(count));

  if (const cmsghdr* rights = CMSG_FIRSTHDR(&message.header)) {
    std::vector<int> numbers((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(numbers.data(), CMSG_DATA(rights), numbers.size() * sizeof(int));
    for (const int number : numbers) descriptors.emplace_back(number);
  }
  return count;
}

// Pairs the rest of a message, which lists descriptor numbers, with the attached descriptors. A
// descriptor that was lost to the limit on open files is invalid in the result.
inline std::map<int, Fd> NumberDescriptors(Reader& numbers, std::vector<Fd> attached) {
  std::map<int, Fd> descriptors;
  for (auto next = attached.begin(); !numbers.done();)
    descriptors[numbers.Get<int>()] = next != attached.end() ? std::move(*next++) : Fd();
  return descriptors;
}

}  // namespace whelk::wire
