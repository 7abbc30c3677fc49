// What a fault sweep found.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <whelk/sweep/fault.hpp>

namespace whelk {

// An invariant that a run broke.
struct Violation {
  std::string invariant{};
  // What was seen instead.
  std::string detail{};
};

// The name of Violation in earlier releases.
using Breach = Violation;

struct Finding {
  Fault fault{};
  Violation breach{};
};

struct SweepResult {
  // The invariants that the run breaks with no fault. If there are any, no fault is tried.
  std::vector<Violation> unhealthy{};
  std::size_t faults = 0;
  std::size_t tried = 0;
  // Findings with the same cause are adjacent.
  std::vector<Finding> findings{};
  // Faults that were never injected, because their run did not repeat the healthy run's call.
  std::vector<Fault> unreached{};
  // A description of each allowance that no fault needed.
  std::vector<std::string> idle_allowances{};
};

}  // namespace whelk
