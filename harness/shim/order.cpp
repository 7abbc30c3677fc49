#include "order.hpp"

#include <fcntl.h>

#include <cstring>

#include <whelk/process/keeper_protocol.hpp>
#include <whelk/support/wire.hpp>

namespace whelk {
namespace {

Order Parse(std::string_view message, std::vector<Fd> attached) {
  wire::Reader in(message);
  Order order{.argv = in.Get<std::vector<std::string>>(),
              .variables = in.Get<std::vector<std::string>>(),
              .directory = in.Get<std::string>(),
              .leads_group = in.Get<bool>()};
  // One that did not arrive, for want of room, stays invalid and fails the start.
  for (auto next = attached.begin(); !in.done();) {
    order.descriptors[in.Get<int>()] = next == attached.end() ? Fd() : std::move(*next++);
  }
  for (auto& [number, fd] : order.descriptors) {
    const int last = order.descriptors.rbegin()->first;
    if (fd.get() <= last) fd = Fd(::fcntl(fd.get(), F_DUPFD_CLOEXEC, last + 1));
  }
  return order;
}

}  // namespace

std::optional<Order> Inbox::Next() {
  while (true) {
    const std::optional<std::string> message = wire::TakeMessage(received_);
    if (!message && !Receive()) return std::nullopt;
    if (message && !message->empty()) return Parse(*message, std::exchange(attached_, {}));
  }
}

bool Inbox::Receive() {
  std::array<char, 65536> buffer;  // NOLINT(*-member-init): recvmsg fills it
  iovec part{buffer.data(), buffer.size()};
  Attachments attachments;
  msghdr message{};
  message.msg_iov = &part;
  message.msg_iovlen = 1;
  message.msg_control = attachments.bytes.data();
  message.msg_controllen = attachments.bytes.size();
  const ssize_t size = ::recvmsg(kKeeperSocket, &message, MSG_CMSG_CLOEXEC);
  if (size <= 0) return size < 0 && errno == EINTR;
  received_.append(buffer.data(), static_cast<std::size_t>(size));

  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    std::vector<int> numbers((header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(numbers.data(), CMSG_DATA(header), numbers.size() * sizeof(int));
    for (const int number : numbers) attached_.emplace_back(number);
  }
  return true;
}

}  // namespace whelk
