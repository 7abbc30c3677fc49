// What a shell passes down to the shells of its tests. Under bats they are its children; here
// each has a process tree of its own, so the state is copied.
#pragma once

#include <sys/types.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <whelk/process/command.hpp>
#include <whelk/sandbox/call.hpp>
#include <whelk/support/fd.hpp>

namespace whelk::bats {

struct ShellState {
  // The environment, directory and descriptors.
  Command command{};
  // Keeps those descriptors open.
  std::vector<std::shared_ptr<Fd>> open_files{};
  // The directory itself, since a test may remove or rename it at any moment.
  std::shared_ptr<Fd> open_directory{};
  // Shell code that sets the umask and resource limits, where they differ from whelk's.
  std::string limits_code{};

  // The folder on PATH that holds the parent's clock, and its time.
  std::string clock_directory{};
  Time time{};
  // Off if the parent has background jobs, which one shell's clock could not stay in step with.
  bool virtual_time = false;

  // $BATS_NO_PARALLELIZE_WITHIN_FILE is set.
  bool serial = false;

  // Copies what `call`, whose process is `pid`, inherited from the shell that made it.
  void CopyFrom(const Call& call, pid_t pid, std::map<int, Fd> descriptors);
};

}  // namespace whelk::bats
