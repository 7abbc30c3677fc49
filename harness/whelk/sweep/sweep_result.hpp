// What a fault sweep found.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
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

// The invariant that a masked failure breaks.
inline constexpr const char* kTellsFailureFromEmpty = "it tells a failure from an empty answer";

// The name of Violation in earlier releases.
using Breach = Violation;

struct Finding {
  Fault fault{};
  Violation breach{};
};

// The place in a script at which a call is made.
struct CallLocation {
  std::string file{};
  // 0 if nothing is known.
  std::size_t line = 0;
  // If false, the call is in code that whelk cannot see, which the command at this line runs.
  bool exact = false;
  // If the line gets the tool's name or its arguments from its caller, the FILE:LINE that has them.
  std::string caller{};

  auto operator<=>(const CallLocation&) const = default;
};

// A finding that `whelk sweep` was told to accept.
struct AllowedFinding {
  Finding finding{};
  std::string reason{};
};

struct SweepResult {
  // The invariants that the run breaks with no fault. If there are any, no fault is tried.
  std::vector<Violation> unhealthy{};
  // The number of faults to try, which excludes those that are skipped or left out.
  std::size_t faults = 0;
  std::size_t tried = 0;
  // Findings with the same cause are adjacent.
  std::vector<Finding> findings{};
  // Faults that were never injected, because their run did not repeat the healthy run's call.
  std::vector<Fault> unreached{};
  // A description of each allowance that no fault needed.
  std::vector<std::string> idle_allowances{};
  // Faults that were not tried, because they cannot change anything.
  std::vector<Fault> skipped{};
  // The number of faults that a quick sweep or a choice of faults left out.
  std::size_t left_out = 0;
  std::vector<AllowedFinding> allowed{};
  // The location of each finding's call, by the id of its fault.
  std::map<std::string, CallLocation> locations{};
  // Why some locations are unknown, if whelk knows.
  std::string why_unlocated{};

  CallLocation LocationOf(const Fault& fault) const {
    const auto found = locations.find(fault.id());
    return found == locations.end() ? CallLocation() : found->second;
  }
};

}  // namespace whelk
