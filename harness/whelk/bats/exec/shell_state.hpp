// The state that the shells of tests inherit from setup_suite and setup_file. Under bats they
// inherit it as child processes. In whelk each has its own process tree, so the state is copied.
// Descriptors are sent over a socket, because containers often forbid pidfd_getfd.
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
  // The environment, working directory and descriptors.
  Command command{};
  // Keeps those descriptors open.
  std::vector<std::shared_ptr<Fd>> open_files{};
  // The working directory, held open because a test may remove or rename it at any moment.
  std::shared_ptr<Fd> open_directory{};
  // Shell code that sets the umask and resource limits, where they differ from whelk's.
  std::string limits_code{};

  // The directory on PATH that contains the parent's clock stubs, and the parent's virtual time.
  std::string clock_directory{};
  Time time{};
  // False if the parent has background jobs, because each shell has its own clock and could not
  // stay in step with those jobs.
  bool virtual_time = false;

  // Whether $BATS_NO_PARALLELIZE_WITHIN_FILE is set.
  bool serial = false;

  // Copies the state that the process which made `call` inherited from its shell.
  void CopyFrom(const Call& call, std::map<int, Fd> descriptors);
};

}  // namespace whelk::bats
