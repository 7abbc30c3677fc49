// Applies --live, --on-failure and --keep-processes to one shell. Without them it does nothing.
#pragma once

#include <optional>
#include <string>

#include <whelk/bats/end_to_end/live_log.hpp>
#include <whelk/bats/exec/runtime_state.hpp>
#include <whelk/bats/exec/shell_slot.hpp>
#include <whelk/bats/options.hpp>
#include <whelk/process/run_loop.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

class EndToEndShell {
 public:
  // Adapts `command`, which `run` is about to start. `script` is the name of the runtime script.
  EndToEndShell(const Options& options, const std::string& script, const ShellInfo& shell,
                Command& command, RunLoop& run, ShellSlot& slot, RuntimeState& state);

  // Call this when the shell may start the user's code: a test, a setup or a hook's teardown.
  void OnStart();
  // Call this after new messages of the runtime.
  void OnMessages();
  // Call this for each line on descriptor 3.
  void OnLine(const std::string& line);
  void OnResult(const TestReport& report);

  // With --on-failure, the shell waits before its teardown until StartTeardown is called.
  bool waits_for_teardown() const;
  // First runs the failure command, if the shell has failed. Returns whether that ran.
  bool StartTeardown();

  // Runs the failure command, at most once for each shell. Returns whether it ran.
  bool OnFailure();
  // Like OnFailure, but the shell is still running. It is left stopped by SIGSTOP, so that it
  // cannot reach its teardown.
  void OnTimeout();

  // Call this after the shell has exited. `stream` is the pipe of descriptor 3.
  void KeepProcesses(OutputCapture& stream);

 private:
  std::string Title() const;
  bool MayRunFailureCommand() const;

  const Options& options_;
  const ShellInfo& shell_;
  const Command& command_;
  RunLoop& run_;
  ShellSlot& slot_;
  RuntimeState& state_;
  // "test", "file" or "suite". It is empty for a shell that only lists tests.
  std::string scope_;

  std::optional<LiveLog> log_;
  std::optional<OutputCapture> errors_;
  bool teardown_started_ = false;
  bool failure_command_ran_ = false;
};

}  // namespace whelk::bats
