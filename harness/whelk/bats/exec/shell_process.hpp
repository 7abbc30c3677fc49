// Runs one shell for a .bats test or a pair of hooks, and handles its messages, timeout and
// interrupts. A "hook shell" runs the setup and teardown of a file or of the suite.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <whelk/bats/end_to_end/end_to_end_shell.hpp>
#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/bats/exec/runtime_state.hpp>
#include <whelk/bats/stubs/request_handler.hpp>
#include <whelk/sandbox/stubbed_run.hpp>

namespace whelk::bats {

class ShellProcess {
 public:
  // Why whelk terminated the shell.
  enum class Stop { kNone, kTimeout, kInterrupt, kHang };

  static constexpr const char* kTestScript = "bats-exec-test";

  struct Plan {
    // The runtime script, and its arguments after the two that every such script takes.
    std::string script{};
    std::vector<std::string> args{};
    // Variables that are added to the inherited environment.
    Environment variables{};
    const ShellInfo* shell = &ShellNamed("bash");
    // The file is null for the suite's hooks.
    std::shared_ptr<const TestFile> file{};
    // Receives each line that is written to descriptor 3 or printed by top-level code.
    std::function<void(std::string)> on_line = [](const std::string&) {};
    // Receives the title when the test starts.
    std::function<void(const std::string&)> on_begin = [](const std::string&) {};
  };

  ShellProcess(Session& session, const ShellState& inherited, Plan plan);
  ShellProcess(const ShellProcess&) = delete;
  ShellProcess& operator=(const ShellProcess&) = delete;
  ~ShellProcess();

  // Runs the setup of a hook shell. Returns the state that the tests inherit, or nothing if the
  // shell has exited.
  std::optional<ShellState> RunUntilReady();

  // Answers the background jobs of a hook shell's setup, until the given descriptor is readable.
  void ServeBackgroundJobs(int until_readable);

  // Lets the shell run until it exits, and kills any processes that it leaves running, unless the
  // options keep them.
  void RunToEnd();

  const ShellInfo& shell() const { return *plan_.shell; }
  // The shell's $0.
  std::string script() const { return RuntimeScript(*plan_.shell, plan_.script); }
  // The translations that a POSIX shell may have sourced, including that of its test file.
  std::vector<TranslatedFiles::Entry> TranslatedSources() const;

  EndToEndShell& end_to_end() { return end_to_end_; }
  const RuntimeState& runtime_state() const { return runtime_state_; }
  const Environment& environment() const { return command_.environment; }
  const RequestHandler& request_handler() const { return request_handler_; }
  Stop stop() const { return stop_; }
  // Whether --virtual-time has put this shell's clock ahead of the real one.
  bool skipped_time() const { return virtual_time_ && clock_.is_ahead(); }
  ExitStatus status() const { return run_.status(); }
  // The command lines of the processes that outlived the shell.
  const std::vector<std::string>& leaks() const { return leaks_; }

 private:
  Command Prepare(const ShellState& inherited);
  void ReadChannel();
  void Forward(std::string line);
  void RunUntil(const std::function<bool()>& done);
  void AllowTeardown();
  void Terminate(Stop why);

  std::vector<const TestFile*> Scripts() const;

  Session& session_;
  Plan plan_;
  bool virtual_time_;
  Session::SlotLease shell_slot_;
  VirtualClock clock_;
  StubbedRun run_{shell_slot_->all_stubs(), clock_, Poller::GiveUp::kAtSecondInterrupt};
  RequestHandler request_handler_;
  OutputCapture stream_{run_.poller(), std::size_t{1} << 20};
  Command command_;

  RuntimeState runtime_state_;
  EndToEndShell end_to_end_{session_.options(), plan_.script,  shell(), command_, run_,
                            *shell_slot_,       runtime_state_};
  std::string received_;
  std::size_t forwarded_ = 0;
  bool interrupt_handled_ = false;
  Stop stop_ = Stop::kNone;
  std::vector<std::string> leaks_;
};

}  // namespace whelk::bats
