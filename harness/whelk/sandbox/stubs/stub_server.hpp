// The stub engine: answers the shims of one folder, and keeps the journal.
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

// Works while `poller` runs. What a Responder throws comes out of `poller.Poll`.
class StubServer {
 public:
  StubServer(const StubDirectory& stubs, VirtualClock& clock, Poller& poller);
  StubServer(const StubServer&) = delete;
  StubServer& operator=(const StubServer&) = delete;
  ~StubServer();

  const Journal& journal() const { return journal_; }

  // Saves memory, where nobody will look at a call's environment once it has been answered.
  void ForgetEnvironments() { keeps_environments_ = false; }

  // For a Responder: the process that it is answering.
  pid_t caller() const { return caller_; }

  // Before the calls that `wanted` picks are answered, their processes send their descriptors.
  void CollectDescriptors(std::function<bool(const Call&)> wanted) {
    wants_descriptors_ = std::move(wanted);
  }

  // For the Responder of such a call: copies of those above 2, by the caller's numbers. One for
  // which this process had no room is closed.
  std::map<int, Fd> TakeCallerDescriptors() { return std::exchange(caller_descriptors_, {}); }

  // A call that needs order is held until the clock finds the run still. This answers those now,
  // and returns whether there were any.
  bool ReleaseHeld();

  // To be called now and then. If a busy job does not let the run be still, it gives up on order.
  void ReleaseOverdue();

  // Ends the calls that are still open, and hands over the journal.
  Journal Finish();

 private:
  struct Connection {
    Fd socket;
    pid_t pid = 0;
    std::string received{};
    std::optional<std::size_t> call{};  // Its place in the journal.
    std::string outgoing{};
    std::size_t sent = 0;        // Bytes of `outgoing`.
    std::vector<Fd> attached{};  // To the bytes in `received`.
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
  std::optional<Bound> BoundAround(pid_t pid) const;

  const StubDirectory& stubs_;
  VirtualClock& clock_;
  Poller& poller_;
  std::map<int, Connection> connections_;
  std::map<pid_t, Bound> timeouts_;
  // Sockets, in the order in which the shell forked their processes.
  std::multimap<std::vector<pid_t>, int> held_;
  RealClock::time_point held_since_;
  bool ordering_abandoned_ = false;
  Journal journal_;
  bool keeps_environments_ = true;
  pid_t caller_ = 0;
  std::function<bool(const Call&)> wants_descriptors_;
  std::map<int, Fd> caller_descriptors_;
};

}  // namespace whelk
