// One bash that runs .bats code, and everything that it starts.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <whelk/bats/exec/runtime_state.hpp>
#include <whelk/bats/stubs/request_handler.hpp>
#include <whelk/sandbox/stubbed_run.hpp>

namespace whelk::bats {

class ShellProcess {
 public:
  // Why whelk ended it.
  enum class Stop { kNone, kTimeout, kInterrupt, kHang };

  static constexpr const char* kTestScript = "bats-exec-test";

  struct Plan {
    // The runtime's script, and the arguments after the two that all take.
    std::string script{};
    std::vector<std::string> args{};
    // On top of the inherited ones.
    Environment variables{};
    // Each line of descriptor 3, and of top-level code.
    std::function<void(std::string)> on_line = [](const std::string&) {};
    // The title, as the test starts.
    std::function<void(const std::string&)> on_begin = [](const std::string&) {};
  };

  ShellProcess(Session& session, const ShellState& inherited, Plan plan);
  ShellProcess(const ShellProcess&) = delete;
  ShellProcess& operator=(const ShellProcess&) = delete;
  ~ShellProcess();

  // For a host: runs its setup. Returns what its tests inherit, or nothing if it has exited.
  std::optional<ShellState> RunUntilReady();

  // For a host: calls `work`, and meanwhile serves the jobs that its setup left running.
  void ServeBackgroundJobs(int until_readable);

  // Lets it go on until it exits, and kills whatever it leaves.
  void RunToEnd();

  const RuntimeState& runtime_state() const { return runtime_state_; }
  const Environment& environment() const { return command_.environment; }
  const RequestHandler& request_handler() const { return request_handler_; }
  Stop stop() const { return stop_; }
  ExitStatus status() const { return run_.status(); }
  // The command lines of the processes that outlived it.
  const std::vector<std::string>& leaks() const { return leaks_; }

 private:
  Command Prepare(const ShellState& inherited);
  void ReadChannel();
  void Forward(std::string line);
  void RunUntil(const std::function<bool()>& done);
  void Terminate(Stop why);

  Plan plan_;
  Session::SlotLease shell_slot_;
  VirtualClock clock_;
  StubbedRun run_{shell_slot_->engine(), clock_, Poller::GiveUp::kAtSecondInterrupt};
  RequestHandler request_handler_;
  OutputCapture stream_{run_.poller(), std::size_t{1} << 20};
  Command command_;

  RuntimeState runtime_state_;
  std::string received_;
  std::size_t forwarded_ = 0;
  bool interrupt_handled_ = false;
  Stop stop_ = Stop::kNone;
  std::vector<std::string> leaks_;
};

}  // namespace whelk::bats
