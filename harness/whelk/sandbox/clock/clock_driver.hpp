// Decides when the virtual clock jumps to its next alarm, by observing the process tree.
#pragma once

#include <whelk/process/activity.hpp>
#include <whelk/process/run_loop.hpp>
#include <whelk/sandbox/clock/virtual_clock.hpp>

namespace whelk {

// The clock jumps only when a process waits for an alarm and no other process can make progress.
// While a process waits for a real timer or the network, an alarm fires only after its real delay.
class ClockDriver {
 public:
  enum class Pace {
    kExact,        // As described above. The result does not depend on the machine's speed.
    kNeverSlower,  // An alarm also fires after its real delay, even if the tree is busy.
    kReal,         // An alarm fires only after its real delay.
  };

  ClockDriver(VirtualClock& clock, RunLoop& loop)
      : clock_(clock), poller_(loop.poller()), loop_(loop) {}

  void set_pace(Pace pace) { pace_ = pace; }

  // Runs one iteration of the event loop, and waits until `limit` at most. Returns false if the
  // command can never end, because a stub hangs and nothing is left that could stop the stub.
  bool Step(RealClock::time_point limit);

  // Handles events until every process has exited or sleeps, or until `limit`. The virtual clock
  // does not jump.
  void WaitUntilIdle(RealClock::time_point limit);

 private:
  // Handles events briefly, and inspects the process tree if there were none.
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
