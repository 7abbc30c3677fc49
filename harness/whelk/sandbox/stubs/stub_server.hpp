// Answers the calls to the stubs of one StubDirectory, and records those calls in a journal.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <whelk/process/poller.hpp>
#include <whelk/sandbox/clock/virtual_clock.hpp>
#include <whelk/sandbox/stubs/shim_protocol.hpp>
#include <whelk/sandbox/stubs/stub_directory.hpp>

namespace whelk {

// The server works while `poller` runs. An exception from a Responder propagates out of
// `poller.Poll`.
class StubServer {
 public:
  StubServer(const StubDirectory& stubs, VirtualClock& clock, Poller& poller);
  StubServer(const StubServer&) = delete;
  StubServer& operator=(const StubServer&) = delete;
  ~StubServer();

  const Journal& journal() const { return journal_; }

  // Discards the environment of each call once the call has been answered, to save memory.
  void ForgetEnvironments() { keeps_environments_ = false; }

  // Makes each call that `wanted` selects send its open descriptors before it is answered.
  void CollectDescriptors(std::function<bool(const Call&)> wanted) {
    wants_descriptors_ = std::move(wanted);
  }

  // For use in the Responder of such a call: returns copies of the caller's descriptors above 2, by
  // their numbers in the caller. A copy is invalid if this process had too many open files.
  std::map<int, Fd> TakeCallerDescriptors() { return std::exchange(caller_descriptors_, {}); }

  // A call that needs ordering is held until the process tree is idle. This function answers the
  // held calls now, and returns whether there were any.
  bool ReleaseHeld();

  // Must be called regularly. If a busy job keeps the tree from becoming idle, this function
  // answers the held calls and stops ordering calls.
  void ReleaseOverdue();

  // Closes the calls that are still open, and returns the journal.
  Journal Finish();

 private:
  struct Connection {
    Fd socket;
    pid_t pid = 0;
    std::string received{};
    std::optional<std::size_t> call{};  // The call's index in the journal.
    std::string outgoing{};
    std::size_t sent = 0;        // How many bytes of `outgoing` have been sent.
    std::vector<Fd> attached{};  // The descriptors that arrived with `received`.
  };

  void Accept();
  void Receive(Connection& connection);
  void Handle(Connection& connection, wire::Reader message);
  void BeginCall(Connection& connection, wire::Reader& message);
  void Serve(Connection& connection);
  void Answer(Connection& connection);
  void Send(Connection& connection, const wire::Writer& message);
  void Flush(Connection& connection);
  void Close(const Connection& connection);
  std::optional<TimeoutLimits> BoundAround(pid_t pid) const;

  const StubDirectory& stubs_;
  VirtualClock& clock_;
  Poller& poller_;
  std::map<int, Connection> connections_;
  std::map<pid_t, TimeoutLimits> timeouts_;
  // The sockets of the held calls, in the order in which the shell forked their processes. Calls
  // that look alike, as in `sort | uniq | sort`, are held until all processes sleep, so that they
  // are answered in the same order in every run.
  std::multimap<std::vector<pid_t>, int> held_;
  RealClock::time_point held_since_;
  bool ordering_abandoned_ = false;
  Journal journal_;
  bool keeps_environments_ = true;
  std::function<bool(const Call&)> wants_descriptors_;
  std::map<int, Fd> caller_descriptors_;
};

}  // namespace whelk
