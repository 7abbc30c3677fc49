// Serves the preloaded clock library: publishes the virtual time, and turns the waits and timers of
// programs into alarms of the virtual clock.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <limits>
#include <map>

#include <whelk/sandbox/clock/clock_directory.hpp>
#include <whelk/sandbox/clock/virtual_clock.hpp>

namespace whelk {

// The server works while `poller` runs.
class ClockServer {
 public:
  ClockServer(const ClockDirectory& directory, VirtualClock& clock, Poller& poller);
  ClockServer(const ClockServer&) = delete;
  ClockServer& operator=(const ClockServer&) = delete;
  ~ClockServer();

  // Must be called regularly. A busy job keeps an exact clock from jumping, so a program's wait
  // would never end. This function moves the clock on once such a wait is over in real time.
  // Returns whether it may have handled an event.
  bool FireOverdue();

 private:
  struct Client {
    Fd socket;
    std::size_t owner = 0;
  };

  // The ITIMER_REAL of a process.
  struct SignalTimer {
    Fd process;
    std::size_t owner = 0;
    Time due{};
    Duration interval{};
  };

  void Accept();
  void Receive(int socket);
  void Close(int socket);
  void SetAlarm(std::size_t owner, Duration delay, bool limit, std::function<void()> on_due);
  void CancelAlarm(std::size_t owner);

  clock_wire::Timer TimerOf(pid_t pid) const;
  void SetTimer(pid_t pid, const clock_wire::Timer& setting);
  void StartTimer(pid_t pid, Duration delay);
  void RemoveTimer(pid_t pid);

  const ClockDirectory& directory_;
  VirtualClock& clock_;
  Poller& poller_;
  std::map<int, Client> clients_;
  std::map<pid_t, SignalTimer> timers_;
  // When each alarm would fire in real time, by its owner.
  std::map<std::size_t, RealClock::time_point> real_deadlines_;
  // How late a wait may be. A job that is only slowed by load does not change the virtual times.
  RealClock::duration max_lateness_ = std::chrono::seconds(1);
  // The owners of the stubs' alarms count from zero, so `timeout` wins a tie with a program.
  std::size_t next_owner_ = std::numeric_limits<std::size_t>::max() / 2;
};

}  // namespace whelk
