// What a fault sweep found.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <whelk/sweep/fault.hpp>

namespace whelk {

// An invariant that a run broke.
struct Breach {
  std::string invariant{};
  // What was seen instead.
  std::string detail{};
};

struct Finding {
  Fault fault{};
  Breach breach{};
};

struct SweepResult {
  // What the run breaks with no fault. If anything, no fault is tried.
  std::vector<Breach> unhealthy{};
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
