// Folds the findings of a sweep into the entries of its report.
#pragma once

#include <string>
#include <vector>

#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// The invariants that `whelk sweep` checks without being asked.
inline constexpr const char* kEndsInvariant = "it ends";
inline constexpr const char* kStatusInvariant = "it exits as the healthy run did";
inline constexpr const char* kEmptyDirectoryInvariant = "it leaves no empty directory";

// A fault, and all the invariants that it broke.
struct HarmfulFault {
  Fault fault{};
  CallLocation location{};
  std::vector<Violation> violations{};
};

// The faults of one tool that break the same invariants, in order of location.
using FindingGroup = std::vector<HarmfulFault>;

struct FoldedFindings {
  // The most serious group is first.
  std::vector<FindingGroup> groups{};
  // The hangs of local tools, by tool and then by location.
  std::vector<HarmfulFault> local_hangs{};
};

// A sweep of one fault keeps even a local hang in a group, so that a replay shows its detail.
FoldedFindings FoldFindings(const SweepResult& result);

}  // namespace whelk
