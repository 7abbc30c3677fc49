#include <poll.h>

#include <algorithm>
#include <vector>

#include <whelk/process/interrupt.hpp>
#include <whelk/process/poller.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {

void Poller::Watch(int fd, std::function<void()> on_ready, Until until) {
  watched_[fd] = {std::move(on_ready), until == Until::kReadable ? short{POLLIN} : short{POLLOUT}};
}

void Poller::Forget(int fd) { watched_.erase(fd); }

bool Poller::Poll(RealClock::time_point limit) {
  const int throw_at = static_cast<int>(give_up_);
  std::vector<pollfd> fds{{InterruptDescriptor(throw_at), POLLIN, 0}};
  for (const auto& [fd, watcher] : watched_) fds.push_back({fd, watcher.events, 0});

  const auto wait = std::max(limit - RealClock::now(), RealClock::duration::zero());
  const auto whole = std::chrono::floor<std::chrono::seconds>(wait);
  const timespec timeout{whole.count(), std::chrono::nanoseconds(wait - whole).count()};
  const int ready = ::ppoll(fds.data(), fds.size(), &timeout, nullptr);
  if (ready < 0 && errno != EINTR) throw SystemError("cannot wait for child processes");
  if (InterruptCount() >= throw_at) throw Interrupted();

  for (const pollfd& entry : fds) {
    const auto found = watched_.find(entry.fd);
    if (entry.revents == 0 || found == watched_.end()) continue;
    // The handler is copied, because it may remove itself.
    const std::function<void()> callback = found->second.on_ready;
    callback();
  }
  return ready != 0;
}

}  // namespace whelk
