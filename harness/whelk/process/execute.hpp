// Runs a command to its end.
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
  // If not 0, the tree is killed once it holds more bytes of memory than this, or has run wild in
  // another way: in the number of its processes, or in what it has written. See excess.hpp.
  std::size_t memory_limit = 0;
};

struct Execution {
  ExitStatus status;
  bool timed_out = false;
  std::string out;
  std::string err;
  // The cap for which it was killed, such as "used more than 2048 MB of memory". Empty if none.
  std::string excess{};
};

// Captures both streams. When the command exits or its time is up, its whole tree is killed.
Execution Execute(Command command, const ExecuteOptions& options = {});

// A descriptor from which `content` can be read.
Fd InputFile(std::string_view content);

}  // namespace whelk
