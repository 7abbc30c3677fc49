// The one way whelk starts a process.
#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <whelk/process/command.hpp>
#include <whelk/process/poller.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

// A command and everything that it starts, in a session of their own.
//
// Above them sits a keeper, which adopts orphans, so that neither `setsid` nor a double fork
// leaves the tree. It kills them all when this object goes, or when this process dies.
class ProcessTree {
 public:
  // If the command cannot be executed, a later `poller.Poll` throws an Error.
  ProcessTree(const Command& command, Poller& poller);
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree();

  // How the command itself ended. Others may still run.
  const std::optional<ExitStatus>& status() const { return status_; }

  // Whether the last process has gone.
  bool empty() const { return !control_; }

  // The keeper, of which all the others are descendants.
  pid_t root() const { return root_; }

  // The command itself, once `poller` has run.
  pid_t leader() const { return leader_; }

  // The command lines of the processes that are alive.
  std::vector<std::string> Survivors() const;

  // Kills every process, and returns when they have gone.
  void Kill();

 private:
  struct Keeper;
  void ReadReport();

  Poller& poller_;
  std::string program_;
  Fd control_;
  pid_t root_ = 0;
  pid_t leader_ = 0;
  std::unique_ptr<Keeper> keeper_;
  std::optional<ExitStatus> status_;
};

}  // namespace whelk
