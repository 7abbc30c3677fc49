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
  // What the run breaks with no fault. If anything, no fault is tried.
  std::vector<Violation> unhealthy{};
  std::size_t faults = 0;
  std::size_t tried = 0;
  // Those of one cause stand together.
  std::vector<Finding> findings{};
  // Faults of calls that the healthy run made, but their own run did not.
  std::vector<Fault> unreached{};
  // Each allowance that excused nothing, in words.
  std::vector<std::string> idle_allowances{};
};

}  // namespace whelk
