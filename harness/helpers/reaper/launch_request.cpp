#include "launch_request.hpp"

#include <fcntl.h>

#include <whelk/process/reaper_protocol.hpp>
#include <whelk/support/descriptor_passing.hpp>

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
    if (!message && wire::ReceiveAttached(kKeeperSocket, received_, attached_) <= 0)
      return std::nullopt;
    if (message && !message->empty()) return Parse(*message, std::exchange(attached_, {}));
  }
}

}  // namespace whelk
