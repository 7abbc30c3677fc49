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

// Runs the scenario from its start with the injector, and returns the invariants that it broke.
// Concurrent calls never have the same `worker`.
using Scenario = std::function<std::vector<Violation>(FaultInjector&, std::size_t worker)>;

struct SweepOptions {
  // The ids of the faults to try. If this is empty, all faults are tried.
  std::vector<std::string> only{};
  Shard shard{};
  // With 1, the scenario runs on the caller's thread.
  std::size_t jobs = 1;
  std::function<void(const SweepResult&)> on_progress = [](const SweepResult&) {};
};

// Updates `result` after each fault, so that it holds what was found before an interrupt. Throws an
// Error if the healthy run makes no call, or if an id matches no fault.
void RunSweep(const Scenario& scenario, const SweepOptions& options, SweepResult& result);

}  // namespace whelk
