#include <sys/eventfd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

#include <whelk/process/interrupt.hpp>

namespace whelk {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<int> caught_count = 0;
std::array<std::atomic<int>, 2> interrupt_events{-1, -1};

extern "C" void OnInterrupt(int signal) {
  const int saved = errno;
  caught_signal = signal;
  ::eventfd_write(interrupt_events[caught_count++ == 0 ? 0 : 1], 1);
  errno = saved;
}

}  // namespace

void CatchInterrupts() {
  for (std::atomic<int>& event : interrupt_events) event = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  struct sigaction action{};
  action.sa_handler = OnInterrupt;
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  // Under nohup, SIGHUP must stay ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
}

int InterruptSignal() { return caught_signal; }

void ThrowIfInterrupted() {
  if (caught_signal != 0) throw Interrupted();
}

int InterruptCount() { return caught_count; }

int InterruptDescriptor(int nth) { return interrupt_events[nth == 1 ? 0 : 1]; }

}  // namespace whelk
