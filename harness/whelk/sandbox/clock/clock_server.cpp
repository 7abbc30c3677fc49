#include <sys/socket.h>
#include <sys/syscall.h>

#include <algorithm>
#include <csignal>

#include <whelk/sandbox/clock/clock_server.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace {

void SendTimer(int socket, const clock_wire::Timer& timer) {
  ::send(socket, &timer, sizeof timer, MSG_NOSIGNAL);
}

pid_t PeerOf(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  ::getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size);
  return peer.pid;
}

}  // namespace

ClockServer::ClockServer(const ClockDirectory& directory, VirtualClock& clock, Poller& poller)
    : directory_(directory), clock_(clock), poller_(poller) {
  clock_.PublishTo(&directory_.shared_time());
  poller_.Watch(directory_.listener(), [this] { Accept(); });
}

ClockServer::~ClockServer() {
  while (!clients_.empty()) Close(clients_.begin()->first);
  while (!timers_.empty()) RemoveTimer(timers_.begin()->first);
  // Discard pending connections, so that they do not reach the next run in this directory.
  while (Fd(::accept4(directory_.listener(), nullptr, nullptr, SOCK_CLOEXEC))) {
  }
  poller_.Forget(directory_.listener());
  clock_.PublishTo(nullptr);
}

bool ClockServer::FireOverdue() {
  const auto any_overdue = [&] {
    return std::ranges::any_of(
        real_deadlines_,
        [late = RealClock::now() - max_lateness_](const auto& each) { return each.second < late; });
  };
  if (clock_.flows() || !any_overdue()) return false;
  poller_.Poll();  // The wait may have been cancelled.
  if (!any_overdue()) return true;
  max_lateness_ = {};
  clock_.Jump();
  return true;
}

void ClockServer::Accept() {
  Fd socket(::accept4(directory_.listener(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (!socket && (errno == EMFILE || errno == ENFILE)) {
    throw SystemError("too many programs are sleeping at once (raise the limit with `ulimit -n`)");
  }
  if (!socket) return;
  const int fd = socket.get();
  clients_.emplace(fd, Client{std::move(socket), next_owner_++});
  poller_.Watch(fd, [this, fd] { Receive(fd); });
}

void ClockServer::Receive(int socket) {
  using Kind = clock_wire::Request::Kind;
  clock_wire::Request request;
  const ssize_t count = ::recv(socket, &request, sizeof request, 0);
  if (count < 0 && errno == EAGAIN) return;
  if (count != sizeof request) return Close(socket);

  if (request.kind == Kind::kSleep) {
    const Time now = clock_.now();
    const Duration delay = std::max(Time(Duration(request.deadline)), now) - now;
    SetAlarm(clients_.at(socket).owner, delay, /*limit=*/false,
             [socket] { SendTimer(socket, {}); });
    return;
  }
  const pid_t pid = PeerOf(socket);
  const clock_wire::Timer old = TimerOf(pid);
  if (request.kind == Kind::kSetTimer) SetTimer(pid, request.timer);
  SendTimer(socket, old);
}

void ClockServer::Close(int socket) {
  CancelAlarm(clients_.at(socket).owner);
  poller_.Forget(socket);
  clients_.erase(socket);
}

void ClockServer::SetAlarm(std::size_t owner, Duration delay, bool limit,
                           std::function<void()> on_due) {
  if (delay < Time::max() - clock_.now()) real_deadlines_[owner] = RealClock::now() + delay;
  clock_.SetAlarm(owner, delay, limit, [this, owner, on_due = std::move(on_due)] {
    real_deadlines_.erase(owner);
    on_due();
  });
}

void ClockServer::CancelAlarm(std::size_t owner) {
  real_deadlines_.erase(owner);
  clock_.CancelAlarm(owner);
}

clock_wire::Timer ClockServer::TimerOf(pid_t pid) const {
  const auto found = timers_.find(pid);
  if (found == timers_.end()) return {};
  const Duration left =
      std::max<Duration>(found->second.due - clock_.now(), std::chrono::microseconds(1));
  return {left.count(), found->second.interval.count()};
}

void ClockServer::SetTimer(pid_t pid, const clock_wire::Timer& setting) {
  RemoveTimer(pid);
  if (setting.left <= 0) return;
  Fd process(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
  if (!process && errno == ESRCH) return;
  if (!process) throw SystemError("cannot watch a program that has set an alarm");
  poller_.Watch(process.get(), [this, pid] { RemoveTimer(pid); });
  timers_[pid] = {std::move(process), next_owner_++, {}, Duration(setting.interval)};
  StartTimer(pid, Duration(setting.left));
}

void ClockServer::StartTimer(pid_t pid, Duration delay) {
  SignalTimer& timer = timers_.at(pid);
  const Time now = clock_.now();
  timer.due = now + std::min(delay, Time::max() - now);
  SetAlarm(timer.owner, delay, /*limit=*/true, [this, pid, &timer] {
    ::syscall(SYS_pidfd_send_signal, timer.process.get(), SIGALRM, nullptr, 0);
    if (timer.interval <= Duration::zero()) return RemoveTimer(pid);
    StartTimer(pid, timer.interval);
  });
}

void ClockServer::RemoveTimer(pid_t pid) {
  if (const auto removed = timers_.extract(pid)) {
    CancelAlarm(removed.mapped().owner);
    poller_.Forget(removed.mapped().process.get());
  }
}

}  // namespace whelk
