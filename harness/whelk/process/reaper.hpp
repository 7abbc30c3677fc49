// Controls a reaper: the helper process that starts a ProcessTree and adopts its orphans.
#pragma once

#include <sys/types.h>

#include <memory>

#include <whelk/process/command.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

// A reaper runs one command at a time. Starting a reaper costs as much as running a small command,
// so callers with many commands reuse one. Commands get the umask and resource limits that whelk
// had when the reaper started.
class Reaper {
 public:
  Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;
  ~Reaper();

  // Runs a command, and first starts the reaper if necessary. Throws an Error on failure.
  void Launch(const Command& command);

  // Kills every process that the reaper has started or adopted.
  void KillAll() const;

  // Makes the reaper kill its processes and exit, and waits for that. Returns false if the reaper
  // had itself been killed.
  bool Shutdown();

  pid_t pid() const { return pid_; }

  // The socket on which ReaperReports arrive.
  int socket() const { return socket_.get(); }

 private:
  struct Process;
  void Start();

  Fd socket_;
  pid_t pid_ = 0;
  std::unique_ptr<Process> process_;
};

}  // namespace whelk
