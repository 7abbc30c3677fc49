// Waits for file descriptors to become ready and calls their handlers.
#pragma once

#include <chrono>
#include <functional>
#include <map>

namespace whelk {

using RealClock = std::chrono::steady_clock;

// A handler is called when its descriptor is ready or closed. Polling is level-triggered, so a Poll
// that finds nothing proves that nothing was pending. The virtual clock relies on that.
class Poller {
 public:
  // Which interrupt makes Poll throw. Work that must clean up after the first one uses the second.
  enum class GiveUp { kAtFirstInterrupt = 1, kAtSecondInterrupt = 2 };

  explicit Poller(GiveUp give_up = GiveUp::kAtFirstInterrupt) : give_up_(give_up) {}

  enum class Until { kReadable, kWritable };

  // Replaces any earlier handler of `fd`. A handler may call Watch and Forget, even for itself.
  void Watch(int fd, std::function<void()> on_ready, Until until = Until::kReadable);
  void Forget(int fd);

  // Calls the handlers of the ready descriptors, and waits until `limit` if none is ready. Returns
  // false if the wait timed out. Throws Interrupted once this process has been interrupted.
  bool Poll(RealClock::time_point limit);

  // Calls the handlers of the descriptors that are ready now, without waiting.
  bool Poll() { return Poll(RealClock::time_point{}); }

 private:
  struct Watcher {
    std::function<void()> on_ready;
    short events = 0;
  };

  GiveUp give_up_;
  std::map<int, Watcher> watched_;
};

}  // namespace whelk
