// The simulated time of a run, with the alarms of the stubs and programs that are waiting.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include <whelk/process/poller.hpp>
#include <whelk/sandbox/call.hpp>
#include <whelk/sandbox/clock/clock_protocol.hpp>

namespace whelk {

class VirtualClock {
 public:
  // Without `flows`, time passes only in jumps. With it, real time passes too, and the clock starts
  // no earlier than the real time.
  explicit VirtualClock(Time start, bool flows = false);

  Time now() const;
  bool flows() const { return flows_; }

  // Whether the clock started ahead of the real time, or has since skipped any.
  bool is_ahead() const { return started_ahead_ || skipped_ > Duration::zero(); }

  // Keeps `shared` up to date from now on, unless it is null.
  void PublishTo(clock_wire::SharedTime* shared);

  // Sets or replaces the alarm of `owner`. An alarm beyond the clock's range never fires. `limit`
  // is true for the alarm of a `timeout`, whose command works meanwhile, and false for that of a
  // sleeper, which only waits.
  void SetAlarm(std::size_t owner, Duration delay, bool limit, std::function<void()> on_due);
  // Sets an alarm that takes no virtual time. It fires once the processes are idle; on a clock that
  // flows, it waits for that for at most `max_wait` of real time.
  void SetIdleAlarm(std::size_t owner, Duration max_wait, std::function<void()> on_due);
  void CancelAlarm(std::size_t owner);

  bool has_alarms() const { return !alarms_.empty(); }
  bool has_sleepers() const;

  // Whether any alarm will ever fire. Overdue and Jump require this.
  bool can_jump() const { return has_alarms() && order_.begin()->first != Time::max(); }

  // Returns how long ago the next alarm would have fired in real time. The result is negative if
  // the alarm would not have fired yet.
  Duration Overdue() const;

  // Advances to the next alarm and fires only that one. Among alarms for the same instant, the
  // lowest owner goes first, so that `timeout 5 sleep 5` expires, as it does in real time. If the
  // deadline is not later than that alarm, advances only to the deadline and fires nothing.
  void Jump();

  // Time::max() means no deadline.
  void set_deadline(Time deadline) { deadline_ = deadline; }
  bool is_past_deadline() const { return now() >= deadline_; }

  // Advances the clock. No alarm may be set.
  void Advance(Duration duration);

 private:
  struct Alarm {
    Time due;
    RealClock::time_point real_due;
    bool limit;
    std::function<void()> on_due;
    Duration max_wait{};
  };

  void MoveTo(Time time);

  // See clock_wire::SharedTime.
  Time base_;
  Time boot_;
  clock_wire::SharedTime* shared_ = nullptr;
  Time deadline_ = Time::max();
  bool flows_;
  bool started_ahead_ = false;
  Duration skipped_{};
  std::map<std::size_t, Alarm> alarms_;
  std::set<std::pair<Time, std::size_t>> order_;
};

}  // namespace whelk
