// Time that passes only when it is told to.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include <whelk/process/poller.hpp>
#include <whelk/sandbox/call.hpp>

namespace whelk {

class VirtualClock {
 public:
  // With `keeps_up`, it is never behind the real clock, so a loop that watches `date` still ends.
  explicit VirtualClock(Time start, bool follows_real_time = false)
      : now_(start), follows_real_time_(follows_real_time) {}

  Time now() const;

  // Sets the one alarm of `owner`. One that lies beyond the clock's range never rings. A `timeout`
  // sets its alarm as a `limit` on other work, and a sleeper has nothing to do until its own rings.
  void SetAlarm(std::size_t owner, Duration delay, bool limit, std::function<void()> on_due);
  void CancelAlarm(std::size_t owner);

  bool has_alarms() const { return !alarms_.empty(); }
  bool has_sleepers() const;

  // Whether an alarm will ever ring. The next two need it.
  bool can_jump() const { return has_alarms() && order_.begin()->first != Time::max(); }

  // For how long a real clock would have had the next alarm ringing; negative if not yet.
  Duration Overdue() const;

  // Goes to the next alarm, and rings that one only. Of several at one instant the lowest owner
  // goes first, so that `timeout 5 sleep 5` expires, as it does in real time.
  void Jump();

  // Lets time pass while no alarm is set.
  void Advance(Duration duration);

 private:
  struct Alarm {
    Time due;
    RealClock::time_point real_due;
    bool limit;
    std::function<void()> on_due;
  };

  Time now_;
  bool follows_real_time_;
  Duration skipped_{};
  std::map<std::size_t, Alarm> alarms_;
  std::set<std::pair<Time, std::size_t>> order_;
};

}  // namespace whelk
