#include <algorithm>

#include <whelk/sandbox/clock/virtual_clock.hpp>
#include <whelk/support/error.hpp>

namespace whelk {

Time VirtualClock::now() const {
  return follows_real_time_ ? std::max<Time>(now_, std::chrono::system_clock::now()) : now_;
}

void VirtualClock::SetAlarm(std::size_t owner, Duration delay, bool limit,
                            std::function<void()> on_due) {
  CancelAlarm(owner);
  now_ = now();
  Alarm alarm{Time::max(), RealClock::time_point::max(), limit, std::move(on_due)};
  if (delay < Time::max() - now_) {
    alarm.due = now_ + delay;
    alarm.real_due = RealClock::now() + skipped_ + delay;
  }
  order_.emplace(alarm.due, owner);
  alarms_.emplace(owner, std::move(alarm));
}

void VirtualClock::CancelAlarm(std::size_t owner) {
  if (const auto removed = alarms_.extract(owner)) order_.erase({removed.mapped().due, owner});
}

bool VirtualClock::has_sleepers() const {
  return std::ranges::any_of(alarms_, [](const auto& each) { return !each.second.limit; });
}

Duration VirtualClock::Overdue() const {
  return RealClock::now() + skipped_ - alarms_.at(order_.begin()->second).real_due;
}

void VirtualClock::Jump() {
  const auto [due, owner] = *order_.begin();
  if (due >= deadline_) {
    skipped_ += std::max(deadline_ - now(), Duration::zero());
    now_ = std::max(now_, deadline_);
    return;
  }
  skipped_ += std::max(-Overdue(), Duration::zero());
  now_ = std::max(now_, due);
  const std::function<void()> on_due = std::move(alarms_.at(owner).on_due);
  CancelAlarm(owner);
  on_due();
}

void VirtualClock::Advance(Duration duration) {
  if (duration < Duration::zero())
    throw Error("the virtual clock cannot go backwards; pass a duration of zero or more");
  now_ += duration;
}

}  // namespace whelk
