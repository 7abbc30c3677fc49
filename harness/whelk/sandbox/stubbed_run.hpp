// Runs one command among stubs, on a virtual clock.
#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

#include <whelk/process/command.hpp>
#include <whelk/process/poller.hpp>
#include <whelk/sandbox/clock/virtual_clock.hpp>
#include <whelk/sandbox/run_result.hpp>
#include <whelk/sandbox/stubs/stub_directory.hpp>

namespace whelk {

// Past any of them, a run ends as at its deadline.
struct RunLimits {
  RealClock::duration deadline = std::chrono::minutes(1);
  std::size_t calls = std::numeric_limits<std::size_t>::max();
  // As ExecuteOptions::memory_limit.
  std::size_t memory = 0;
};

// Fills in all but the result's `command` and its files. No process is left afterwards.
RunResult Play(Command command, std::string_view input, const StubDirectory& stubs,
               VirtualClock& clock, const RunLimits& limits);

}  // namespace whelk
