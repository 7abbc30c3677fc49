// Records a healthy run, and then runs it again once for each fault, or pair of faults.
//
// The healthy run is recorded twice, because only a comparison can tell a temporary name from an
// argument that matters.
#pragma once

#include <cstddef>
#include <functional>

#include <whelk/sweep/fault_selection.hpp>

namespace whelk {

struct SweepOptions {
  FaultChoice choice{};
  // Adds Fault::kAlwaysFails for each tool.
  bool always_fails = false;
  // Reports each failure that the script takes for an empty answer.
  bool find_masked = false;
  // Adds a second fault in each call that a first fault newly causes.
  bool pairs = false;
  // With 1, the scenario runs on the caller's thread.
  std::size_t jobs = 1;
  std::function<void(const SweepResult&)> on_progress = [](const SweepResult&) {};
};

// Updates `result` after each fault, so that it holds what was found before an interrupt. Throws an
// Error if the healthy run makes no call, or if an id matches no fault.
void RunSweep(const Scenario& scenario, const SweepOptions& options, SweepResult& result);

}  // namespace whelk
