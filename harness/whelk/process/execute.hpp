// Runs a command to its end.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include <whelk/process/capture.hpp>
#include <whelk/process/command.hpp>

namespace whelk {

struct ExecuteOptions {
  std::string_view input{};
  RealClock::duration time_limit = std::chrono::minutes(10);
  std::size_t output_limit = kDefaultOutputLimit;
};

struct Execution {
  ExitStatus status;
  bool timed_out = false;
  std::string out;
  std::string err;
};

// Captures both streams. When the command exits or its time is up, its whole tree is killed.
Execution Execute(Command command, const ExecuteOptions& options = {});

// A descriptor from which `content` can be read.
Fd InputFile(std::string_view content);

}  // namespace whelk
