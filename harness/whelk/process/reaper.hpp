// whelk's end of a keeper: the helper process above a ProcessTree.
#pragma once

#include <sys/types.h>

#include <memory>

#include <whelk/process/command.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

// It keeps one command at a time. Starting it costs as much as a small command, so whoever runs
// many lets their trees take turns. They get the umask and limits that held at its start.
class Reaper {
 public:
  Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;
  ~Reaper();

  // Has it run a command, and first starts it if need be. Throws an Error if that fails.
  void Launch(const Command& command);

  // Has it kill all that it keeps.
  void KillAll() const;

  // Lets it exit, which kills them too, and waits. Returns false if it was killed itself.
  bool Shutdown();

  pid_t pid() const { return pid_; }

  // Carries its ReaperReports.
  int socket() const { return socket_.get(); }

 private:
  struct Process;
  void Start();

  Fd socket_;
  pid_t pid_ = 0;
  std::unique_ptr<Process> process_;
};

}  // namespace whelk
