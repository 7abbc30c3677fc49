#include "launch_request.hpp"

#include <fcntl.h>

#include <whelk/process/reaper_protocol.hpp>
#include <whelk/support/socket_messages.hpp>

namespace whelk {
namespace {

LaunchRequest Parse(std::string_view message, std::vector<Fd> attached) {
  if (message.empty()) return {.kind = LaunchRequest::Kind::kKill};
  if (message == kReleaseMessage) {
    LaunchRequest request{.kind = LaunchRequest::Kind::kRelease};
    for (int number = 0; Fd & pipe : attached) request.descriptors[number++] = std::move(pipe);
    return request;
  }
  wire::Reader in(message);
  LaunchRequest request{.argv = in.Get<std::vector<std::string>>(),
                        .variables = in.Get<std::vector<std::string>>(),
                        .directory = in.Get<std::string>(),
                        .leads_group = in.Get<bool>(),
                        .descriptors = wire::NumberDescriptors(in, std::move(attached))};
  for (auto& [number, fd] : request.descriptors) {
    const int last = request.descriptors.rbegin()->first;
    if (fd.get() <= last) fd = Fd(::fcntl(fd.get(), F_DUPFD_CLOEXEC, last + 1));
  }
  return request;
}

}  // namespace

std::optional<LaunchRequest> RequestReader::Next() {
  while (true) {
    const std::optional<std::string> message = wire::TakeMessage(received_);
    if (!message && wire::ReceiveAttached(kReaperSocket, received_, attached_) <= 0)
      return std::nullopt;
    // Descriptors that came with the end of an empty message belong to the next one.
    if (message)
      return Parse(*message, message->empty() ? std::vector<Fd>() : std::exchange(attached_, {}));
  }
}

}  // namespace whelk
