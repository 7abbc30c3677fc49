// The one way whelk starts a process.
#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <whelk/process/command.hpp>
#include <whelk/process/poller.hpp>
#include <whelk/process/reaper.hpp>
#include <whelk/process/reaper_protocol.hpp>

namespace whelk {

// A command and everything that it starts, in a session without a terminal.
//
// Above them sits a keeper, which adopts orphans, so that neither `setsid` nor a double fork
// leaves the tree. It kills them all when this object goes, or when this process dies.
class ProcessTree {
 public:
  // If the command cannot be executed, a later `poller.Poll` throws an Error. The keeper must
  // have no other tree that is not empty.
  ProcessTree(const Command& command, Poller& poller,
              std::shared_ptr<Reaper> reaper = std::make_shared<Reaper>());
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree();

  // How the command itself ended. Others may still run.
  const std::optional<ExitStatus>& status() const { return status_; }

  // Whether the last process has gone.
  bool empty() const { return empty_; }

  // The keeper, of which all the others are descendants.
  pid_t root() const { return reaper_->pid(); }

  // The command itself, once `poller` has run.
  pid_t leader() const { return leader_; }

  // The command lines of the processes that are alive.
  std::vector<std::string> RunningCommands() const;

  // Kills every process, and returns when they have gone.
  void Kill();

 private:
  void OnReadable();
  // Waits for some, and notes the leader and whether the tree is empty.
  std::vector<ReaperReport> ReadReports();

  Poller& poller_;
  std::shared_ptr<Reaper> reaper_;
  std::string program_;
  std::filesystem::path directory_;
  pid_t leader_ = 0;
  pid_t group_ = 0;
  bool empty_ = false;
  std::optional<ExitStatus> status_;
};

}  // namespace whelk
