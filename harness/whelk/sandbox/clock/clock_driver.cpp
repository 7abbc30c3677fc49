#include <algorithm>

#include <whelk/sandbox/clock/clock_driver.hpp>

namespace whelk {

Activity ClockDriver::PollAndObserve(RealClock::time_point limit) {
  // A command under `timeout` is usually busy, and frequent inspection would only slow it down.
  if (clock_.has_alarms() && !clock_.has_sleepers()) pause_ = std::max(pause_, kPauseForWork);
  if (poller_.Poll(std::min(limit, RealClock::now() + pause_))) {
    pause_ = kShortestPause;
    return Activity::kBusy;
  }
  pause_ = std::min(pause_ * 2, kLongestPause);
  const Activity activity = ObserveActivity(loop_.tree().root());
  // A sleeping process may be waiting for whelk to answer its call or to read its pipe.
  return poller_.Poll() ? Activity::kBusy : activity;
}

bool ClockDriver::Step(RealClock::time_point limit) {
  if (!clock_.has_alarms() || (pace_ == Pace::kReal && !clock_.can_jump())) {
    poller_.Poll(limit);
    return true;
  }
  if (pace_ != Pace::kExact && clock_.can_jump() && clock_.Overdue() >= Duration::zero()) {
    poller_.Poll();
    if (clock_.can_jump() && clock_.Overdue() >= Duration::zero()) clock_.Jump();
    return true;
  }
  if (pace_ == Pace::kReal) {
    poller_.Poll(std::min(limit, RealClock::now() - clock_.Overdue()));
    return true;
  }
  const Activity activity = PollAndObserve(limit);
  if (activity == Activity::kBusy) return true;
  if (!clock_.can_jump()) return activity != Activity::kBlocked;
  if (activity == Activity::kBlocked || clock_.Overdue() >= Duration::zero()) {
    clock_.Jump();
    pause_ = kShortestPause;
  }
  return true;
}

void ClockDriver::WaitUntilIdle(RealClock::time_point limit) {
  while (!loop_.tree().empty() && RealClock::now() < limit &&
         PollAndObserve(limit) == Activity::kBusy) {
  }
}

}  // namespace whelk
