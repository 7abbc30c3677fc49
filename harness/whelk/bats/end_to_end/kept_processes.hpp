// The processes that --keep-processes lets outlive their tests.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

namespace whelk::bats {

// This class is thread-safe.
class KeptProcesses {
 public:
  // Adds the descendants of a reaper that has been released.
  void Add(pid_t reaper);

  // Returns the pid and the command line of each process that is still running.
  std::vector<std::string> Running();

 private:
  void ForgetFinished();

  std::mutex mutex_;
  std::vector<pid_t> reapers_;
};

// Sends `shell_signal` to a shell and `signal` to the command that it is waiting for, but not to
// its background jobs. `reacts_within` waits for the shell to react. Returns whether it did.
bool StopForeground(pid_t shell, int shell_signal, int signal,
                    const std::function<bool(std::chrono::milliseconds)>& reacts_within);

// Returns a command line as a report shows it. That of a subshell would mean nothing to the user.
std::string ProcessName(const std::string& command_line);

}  // namespace whelk::bats
