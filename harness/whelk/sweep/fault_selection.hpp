// Chooses which of the faults of a healthy run a sweep tries.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <whelk/suite/shard.hpp>
#include <whelk/sweep/call_locator.hpp>

namespace whelk {

struct FaultChoice {
  // The ids of the faults to try. If there are any, nothing else is tried, and none is skipped.
  std::vector<std::string> only{};
  // If set, only the faults that this accepts are tried.
  std::function<bool(const Fault&)> filter{};
  // Tries one call of each tool at each line, with fewer kinds of fault.
  bool quick = false;
  Shard shard{};
};

// Whether a quick sweep tries this kind of fault for this tool.
bool IsQuickKind(const Fault& fault);

// Whether the fault is a hang of a tool that works only on this machine, such as grep or mkdir.
bool IsLocalHang(const Fault& fault);

// Returns the faults to try, and counts them and the others in `result`. Throws an Error if there
// is no fault, if an id matches none, or if the filter accepts none.
std::vector<Fault> SelectFaults(const HealthyRun& healthy, const FaultChoice& choice,
                                CallLocator& locator, SweepResult& result);

}  // namespace whelk
