// Repeats the healthy run of a sweep, to learn more about its calls than the first runs recorded.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include <whelk/sweep/injection/fault_injector.hpp>
#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// Runs the scenario from its start with the injector, and returns the invariants that it broke.
// Concurrent calls never have the same `worker`.
using Scenario = std::function<std::vector<Violation>(FaultInjector&, std::size_t worker)>;

// Whether the fault is in a call like this one. For a fault of a whole tool, that is any call of
// the tool.
bool IsCallOf(const Fault& fault, const Call& call);

struct HealthyRun {
  const Scenario& scenario;
  const Journal& calls;
  // All faults of those calls.
  const std::vector<Fault>& faults;
  RunLimits limits;
  // For the second fault of a pair, the run to repeat is the one with the first fault.
  std::optional<Fault> first{};
  std::size_t worker = 0;

  // Runs the scenario with an observer. Returns its calls, with their environments, or nothing if
  // they differ from `calls`. The observer may have changed the run, so no verdict ever comes from
  // it.
  std::optional<Journal> Repeat(FaultInjector::Observer observer) const;
};

}  // namespace whelk
