#include "virtual_time.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include <whelk/process/own_socket.hpp>

#include "environment.hpp"
#include "kernel.hpp"
#include "replace.hpp"

namespace whelk::preload {
namespace {

std::atomic<const clock_wire::SharedTime*> shared_time;
std::atomic<bool> is_on_real_time;
std::atomic<Nanoseconds> latest_timeout;

long OpenClockDirectory() {
  return CallKernel(SYS_openat, AT_FDCWD, ClockDirectory(), O_PATH | O_DIRECTORY | O_CLOEXEC);
}

const clock_wire::SharedTime* MapSharedTime() {
  // These programs read the clock only to compare it with file times, which are real.
  if (ProgramIsOneOf(" find ls make tar touch ")) return nullptr;
  const long directory = OpenClockDirectory();
  if (directory < 0) return nullptr;
  const long file = CallKernel(SYS_openat, directory, clock_wire::kTimeFile, O_RDONLY | O_CLOEXEC);
  CallKernel(SYS_close, directory);
  if (file < 0) return nullptr;
  const long address =
      CallKernel(SYS_mmap, 0, sizeof(clock_wire::SharedTime), PROT_READ, MAP_SHARED, file, 0);
  CallKernel(SYS_close, file);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return IsKernelError(address) ? nullptr : reinterpret_cast<clock_wire::SharedTime*>(address);
}

bool ConnectToWhelk(int socket) {
  // The path goes through a descriptor only if it must, because /proc may be missing.
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  constexpr std::size_t kRoom = sizeof address.sun_path;
  long directory = -1;
  if (std::snprintf(address.sun_path, kRoom, "%s/%s", ClockDirectory(), clock_wire::kSocketFile) >=
      static_cast<int>(kRoom)) {
    directory = OpenClockDirectory();
    static_cast<void>(std::snprintf(address.sun_path, kRoom, "/proc/self/fd/%ld/%s", directory,
                                    clock_wire::kSocketFile));
  }
  long result = 0;
  do {
    result = CallKernel(SYS_connect, socket, &address, sizeof address);
  } while (result == -EINTR);
  if (directory >= 0) CallKernel(SYS_close, directory);
  return result == 0;
}

bool CountsFromBoot(clockid_t clock) {
  return clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE ||
         clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_BOOTTIME;
}

}  // namespace

// The file is mapped on first use, since most programs never read the clock.
bool IsVirtual() {
  if (shared_time != nullptr) return true;
  if (is_on_real_time || ClockDirectory() == nullptr) return false;
  const clock_wire::SharedTime* const mapped = MapSharedTime();
  if (mapped != nullptr) shared_time = mapped;
  is_on_real_time = mapped == nullptr;
  return mapped != nullptr;
}

bool IsVirtual(clockid_t clock) {
  return (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || CountsFromBoot(clock)) &&
         IsVirtual();
}

bool Flows() { return shared_time.load()->flows; }

Nanoseconds Now() {
  const Nanoseconds now = shared_time.load()->base + (Flows() ? RealNow(CLOCK_MONOTONIC) : 0);
  return now > latest_timeout ? now : latest_timeout.load();
}

Nanoseconds OriginOf(clockid_t clock) {
  return CountsFromBoot(clock) ? shared_time.load()->boot : 0;
}

Nanoseconds RealNow(clockid_t clock) {
  timespec now{};
  CallKernel(SYS_clock_gettime, clock, &now);
  return FromTimespec(now);
}

void NoteTimeout(Nanoseconds deadline) {
  Nanoseconds latest = latest_timeout;
  while (latest < deadline && !latest_timeout.compare_exchange_weak(latest, deadline)) {
  }
}

bool SleepUntil(Nanoseconds deadline) {
  if (deadline <= Now()) return true;
  if (const Connection alarm({.kind = Request::Kind::kSleep, .deadline = deadline}); alarm) {
    pollfd answer{alarm.descriptor(), POLLIN, 0};
    if (WHELK_NEXT(poll)(&answer, 1, -1) < 0) return false;
  }
  // Time is left only if whelk did not answer.
  const timespec left = ToTimespec(TimeUntil(deadline));
  if (FromTimespec(left) > 0 && WHELK_NEXT(nanosleep)(&left, nullptr) != 0) return false;
  NoteTimeout(deadline);
  return true;
}

Connection::Connection(const Request& request) {
  const auto socket =
      static_cast<int>(CallKernel(SYS_socket, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0));
  if (socket < 0) return;
  MarkAsOwnSocket(socket);
  if (ConnectToWhelk(socket) &&
      CallKernel(SYS_sendto, socket, &request, sizeof request, MSG_NOSIGNAL) > 0) {
    socket_ = socket;
  } else {
    CallKernel(SYS_close, socket);
  }
}

Connection::~Connection() {
  if (socket_ < 0) return;
  // Another thread may have forked a copy of the descriptor.
  CallKernel(SYS_shutdown, socket_, SHUT_RDWR);
  CallKernel(SYS_close, socket_);
}

std::optional<clock_wire::Timer> Connection::Receive() const {
  clock_wire::Timer answer;
  long count = 0;
  do {
    count = CallKernel(SYS_read, socket_, &answer, sizeof answer);
  } while (count == -EINTR);
  return count == sizeof answer ? std::optional(answer) : std::nullopt;
}

}  // namespace whelk::preload
