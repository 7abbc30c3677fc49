// The event loop of one run.
#pragma once

#include <chrono>
#include <functional>
#include <map>

namespace whelk {

using RealClock = std::chrono::steady_clock;

// Calls back when descriptors are ready or closed. It is level-triggered, so a Poll that finds
// nothing proves that nothing was pending: the virtual clock relies on that.
class Poller {
 public:
  // Which request to stop makes Poll throw. The second, for work that ends in good order.
  enum class GiveUp { kAtFirstInterrupt = 1, kAtSecondInterrupt = 2 };

  explicit Poller(GiveUp give_up = GiveUp::kAtFirstInterrupt) : give_up_(give_up) {}

  enum class Until { kReadable, kWritable };

  // Replaces any earlier watch of `fd`. The callback may Watch and Forget, itself included.
  void Watch(int fd, std::function<void()> on_ready, Until until = Until::kReadable);
  void Forget(int fd);

  // Serves what is ready, waiting until `limit` if nothing is. Returns whether anything was
  // served. Throws Interrupted once this process has been asked to stop.
  bool Poll(RealClock::time_point limit);

  // Serves what is ready now.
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
