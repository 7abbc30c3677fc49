// Decides when the virtual clock may jump.
#pragma once

#include <whelk/process/activity.hpp>
#include <whelk/process/run_loop.hpp>
#include <whelk/sandbox/clock/virtual_clock.hpp>

namespace whelk {

// The clock jumps only when something waits on it and nothing else in the tree can make progress.
// While a process waits for a real timer or the network, an alarm takes its real time to ring.
class ClockDriver {
 public:
  enum class Pace {
    kExact,        // As above: the result does not depend on the machine's speed.
    kNeverSlower,  // An alarm also rings once its real time is up, however busy the tree is.
    kReal,         // Only then.
  };

  ClockDriver(VirtualClock& clock, RunLoop& loop)
      : clock_(clock), poller_(loop.poller()), loop_(loop) {}

  void set_pace(Pace pace) { pace_ = pace; }

  // One turn of a run's loop, which lasts until `limit` at most. Returns false if the run is stuck:
  // a stub hangs, and nothing is left that could end it.
  bool Step(RealClock::time_point limit);

  // Serves the tree until all in it have gone or sleep, or until `limit`. No time passes.
  void WaitUntilIdle(RealClock::time_point limit);

 private:
  // Serves events for a moment, and looks at the tree if there were none.
  Activity PollAndObserve(RealClock::time_point limit);

  static constexpr Duration kShortestPause = std::chrono::microseconds(100);
  static constexpr Duration kPauseForWork = std::chrono::milliseconds(3);
  static constexpr Duration kLongestPause = std::chrono::milliseconds(5);

  VirtualClock& clock_;
  Poller& poller_;
  RunLoop& loop_;
  Pace pace_ = Pace::kExact;
  Duration pause_ = kShortestPause;
};

}  // namespace whelk
