// Runs a command to completion, without stubs, and returns its status and output.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include <whelk/process/command.hpp>
#include <whelk/process/output_capture.hpp>

namespace whelk {

struct ExecuteOptions {
  std::string_view input{};
  RealClock::duration time_limit = std::chrono::minutes(10);
  std::size_t output_limit = kDefaultOutputLimit;
  // If this is not 0, the process tree is killed when it uses more than this many bytes of memory,
  // or exceeds another limit of ResourceMonitor.
  std::size_t memory_limit = 0;
};

struct Execution {
  ExitStatus status;
  bool timed_out = false;
  std::string out;
  std::string err;
  // The limit for which the command was killed, if any, such as "used more than 2048 MB of memory".
  std::string excess{};
};

// Captures stdout and stderr. Kills the whole process tree when the command exits or times out.
Execution Execute(Command command, const ExecuteOptions& options = {});

// Returns a descriptor from which `content` can be read.
Fd InputFile(std::string_view content);

}  // namespace whelk
