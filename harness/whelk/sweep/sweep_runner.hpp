// Records a healthy run, and then runs it again once for each single fault.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <whelk/suite/shard.hpp>
#include <whelk/sweep/fault_injector.hpp>
#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// Runs the scenario from its start, attended by the saboteur, and says which invariants it broke.
// No other call has the same `worker` at the same time.
using Scenario = std::function<std::vector<Violation>(FaultInjector&, std::size_t worker)>;

struct SweepOptions {
  // Ids of faults. Empty for all.
  std::vector<std::string> only{};
  Shard shard{};
  // With 1, the scenario runs on the caller's thread.
  std::size_t jobs = 1;
  std::function<void(const SweepResult&)> on_progress = [](const SweepResult&) {};
};

// Fills in `result` as it goes, so that it holds what was found before an interrupt. Throws an
// Error if there is no call to spoil, or no fault with one of the ids.
void RunSweep(const Scenario& scenario, const SweepOptions& options, SweepResult& result);

}  // namespace whelk
