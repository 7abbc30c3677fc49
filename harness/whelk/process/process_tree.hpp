// Starts a command, and tracks and kills its descendants. Every process that whelk starts uses it.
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

// A command and all its descendants, in a session without a terminal.
//
// The command's parent is a reaper process, which adopts orphans, so neither `setsid` nor a double
// fork escapes from the tree. The reaper kills the tree when this object is destroyed or whelk
// dies.
class ProcessTree {
 public:
  // If the command cannot be executed, a later `poller.Poll` throws an Error. Any earlier tree of
  // `reaper` must be empty.
  ProcessTree(const Command& command, Poller& poller,
              std::shared_ptr<Reaper> reaper = std::make_shared<Reaper>());
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree();

  // The exit status of the command itself, once it has exited. Its descendants may still be
  // running.
  const std::optional<ExitStatus>& status() const { return status_; }

  // Whether every process of the tree has exited.
  bool empty() const { return empty_; }

  // The pid of the reaper, which is an ancestor of every process in the tree.
  pid_t root() const { return reaper_->pid(); }

  // The pid of the command itself. It is 0 until `poller` has run.
  pid_t leader() const { return leader_; }

  // Returns the command lines of the processes that are still running.
  std::vector<std::string> RunningCommands() const;

  // Kills every process of the tree, and waits until all have exited.
  void Kill();

 private:
  void OnReadable();
  // Waits for reports from the reaper, and updates `leader_`, `group_` and `empty_` from them.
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
