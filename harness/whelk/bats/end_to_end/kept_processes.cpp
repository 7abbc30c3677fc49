#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <ranges>

#include <fmt/format.h>

#include <whelk/bats/end_to_end/kept_processes.hpp>
#include <whelk/bats/exec/shell_slot.hpp>
#include <whelk/process/proc.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// A shell starts each background job with SIGINT and SIGQUIT ignored.
bool IgnoresQuit(pid_t pid) {
  const std::string mask(proc::Field(proc::Read(pid, "status"), "SigIgn:"));
  return ((std::strtoull(mask.c_str(), nullptr, 16) >> (SIGQUIT - 1)) & 1U) != 0;
}

}  // namespace

void KeptProcesses::Add(pid_t reaper) {
  const std::scoped_lock lock(mutex_);
  ForgetFinished();
  reapers_.push_back(reaper);
}

// A reaper is a child of this process, so its pid is not reused before this wait.
void KeptProcesses::ForgetFinished() {
  std::erase_if(reapers_, [](pid_t reaper) { return ::waitpid(reaper, nullptr, WNOHANG) != 0; });
}

std::vector<std::string> KeptProcesses::Running() {
  const std::scoped_lock lock(mutex_);
  ForgetFinished();
  std::vector<std::string> running;
  for (const pid_t reaper : reapers_) {
    for (const pid_t pid : proc::Descendants(reaper)) {
      const std::string line = proc::CommandLine(pid);
      if (!line.empty())
        running.push_back(fmt::format("{} {}", pid, ReplaceAll(ProcessName(line), "\n", " ")));
    }
  }
  return running;
}

// The foreground command consists of the shell's youngest children, so children are stopped from
// the youngest on, until the shell reacts.
bool StopForeground(pid_t shell, int shell_signal, int signal,
                    const std::function<bool(std::chrono::milliseconds)>& reacts_within) {
  constexpr std::chrono::milliseconds kGrace{500};
  if (shell <= 0) return false;
  const std::vector<pid_t> children = proc::Children(shell);
  ::kill(shell, shell_signal);
  if (reacts_within(kGrace)) return true;
  for (const pid_t child : std::views::reverse(children)) {
    // A subshell of bash ignores SIGQUIT even in the foreground.
    const bool subshell = proc::CommandLine(child) == proc::CommandLine(shell);
    if (!subshell && IgnoresQuit(child)) continue;
    if (proc::ReadStat(child).value_or(proc::Stat{}).parent != shell) continue;
    const std::vector<pid_t> descendants = proc::Descendants(child);
    for (const int next : {signal, SIGKILL}) {
      ::kill(child, next);
      for (const pid_t pid : descendants) ::kill(pid, next);
      if (reacts_within(kGrace)) return true;
    }
  }
  return false;
}

std::string ProcessName(const std::string& command_line) {
  return Contains(command_line, ShellSlot::kControl) ? "(a subshell)" : command_line;
}

}  // namespace whelk::bats
