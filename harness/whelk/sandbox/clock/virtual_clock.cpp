#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include <whelk/sandbox/clock/virtual_clock.hpp>
#include <whelk/support/error.hpp>

namespace whelk {
namespace {

// The library adds this same reading. std::chrono would give a virtual one in a nested whelk.
Duration KernelUptime() {
  timespec time{};
  ::syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

VirtualClock::VirtualClock(Time start, bool flows)
    : base_(start), boot_(start - std::chrono::seconds(1000)), flows_(flows) {
  if (!flows) return;
  const Time real = std::chrono::system_clock::now();
  const Duration uptime = KernelUptime();
  boot_ = real - uptime;
  base_ = std::max(start, real) - uptime;
  started_ahead_ = start > real;
}

Time VirtualClock::now() const { return flows_ ? base_ + KernelUptime() : base_; }

void VirtualClock::PublishTo(clock_wire::SharedTime* shared) {
  shared_ = shared;
  if (shared == nullptr) return;
  shared->base = base_.time_since_epoch().count();
  shared->boot = boot_.time_since_epoch().count();
  shared->flows = flows_;
}

void VirtualClock::MoveTo(Time time) {
  base_ += std::max(time - now(), Duration::zero());
  if (shared_ != nullptr) shared_->base = base_.time_since_epoch().count();
}

void VirtualClock::SetAlarm(std::size_t owner, Duration delay, bool limit,
                            std::function<void()> on_due) {
  CancelAlarm(owner);
  const Time start = now();
  Alarm alarm{Time::max(), RealClock::time_point::max(), limit, std::move(on_due)};
  if (delay < Time::max() - start) {
    alarm.due = start + delay;
    alarm.real_due = RealClock::now() + skipped_ + delay;
  }
  order_.emplace(alarm.due, owner);
  alarms_.emplace(owner, std::move(alarm));
}

void VirtualClock::SetIdleAlarm(std::size_t owner, Duration max_wait,
                                std::function<void()> on_due) {
  SetAlarm(owner, {}, /*limit=*/false, std::move(on_due));
  if (flows_) alarms_.at(owner).max_wait = max_wait;
}

void VirtualClock::CancelAlarm(std::size_t owner) {
  if (const auto removed = alarms_.extract(owner)) order_.erase({removed.mapped().due, owner});
}

bool VirtualClock::has_sleepers() const {
  return std::ranges::any_of(alarms_, [](const auto& each) { return !each.second.limit; });
}

Duration VirtualClock::Overdue() const {
  const Alarm& next = alarms_.at(order_.begin()->second);
  return RealClock::now() + skipped_ - next.real_due - next.max_wait;
}

void VirtualClock::Jump() {
  const auto [due, owner] = *order_.begin();
  if (due >= deadline_) {
    skipped_ += std::max(deadline_ - now(), Duration::zero());
    MoveTo(deadline_);
    return;
  }
  skipped_ += std::max(-Overdue() - alarms_.at(owner).max_wait, Duration::zero());
  MoveTo(due);
  const std::function<void()> on_due = std::move(alarms_.at(owner).on_due);
  CancelAlarm(owner);
  on_due();
}

void VirtualClock::Advance(Duration duration) {
  if (duration < Duration::zero())
    throw Error("the virtual clock cannot go backwards; pass a duration of zero or more");
  MoveTo(now() + duration);
}

}  // namespace whelk
