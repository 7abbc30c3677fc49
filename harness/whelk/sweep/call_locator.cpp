#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include <whelk/sweep/call_locator.hpp>

namespace whelk {
namespace {

// A fault of a whole tool most likely matters at a call whose own failure does the same harm.
const Fault& FaultToLocate(const Finding& finding, const std::vector<Finding>& findings) {
  if (!IsFaultOfTool(finding.fault.kind)) return finding.fault;
  const auto alike = std::ranges::find_if(findings, [&](const Finding& other) {
    return other.fault.tool == finding.fault.tool && other.fault.kind == Fault::kFailsSilently &&
           other.breach.invariant == finding.breach.invariant;
  });
  return alike == findings.end() ? finding.fault : alike->fault;
}

}  // namespace

CallLocation CallLocator::Locate(const Fault& fault) {
  if (!std::exchange(has_run_, true)) probed_calls_ = healthy_.Repeat({.probes = &probes_});
  if (IsFaultOfTool(fault.kind)) {
    const std::vector<CallLocation> all = LocationsIn(probed_calls_, fault);
    // The order of the calls may vary, so the choice does not depend on it.
    const auto first = std::ranges::min_element(all, {}, [](const CallLocation& location) {
      return std::tuple(!location.exact, location.line == 0, location);
    });
    return first == all.end() ? CallLocation() : *first;
  }
  const auto [entry, added] = alike_.try_emplace({fault.tool, fault.args});
  if (added) entry->second = LocateAlike(fault);
  return fault.occurrence <= entry->second.size() ? entry->second[fault.occurrence - 1]
                                                  : CallLocation();
}

std::vector<CallLocation> CallLocator::LocateAlike(const Fault& fault) {
  std::vector<CallLocation> locations = LocationsIn(probed_calls_, fault);
  if (std::ranges::adjacent_find(locations, std::not_equal_to()) == locations.end())
    return locations;
  // The calls may run side by side. Only a run that holds back the same calls as the fault's run
  // gives them the same numbers.
  const auto is_alike = [&](const Call& call) { return IsCallOf(fault, call); };
  return LocationsIn(healthy_.Repeat({.probes = &probes_, .needs_order = is_alike}), fault);
}

std::vector<CallLocation> CallLocator::LocationsIn(const std::optional<Journal>& calls,
                                                   const Fault& fault) const {
  std::vector<CallLocation> locations;
  if (!calls) return locations;
  for (const Call& call : *calls) {
    if (!IsCallOf(fault, call)) continue;
    CallLocation& location = locations.emplace_back();
    const auto [site, direct, caller] = probes_.OriginOf(call.tool, call.environment);
    if (site != nullptr) location = {site->file, site->line, direct};
    if (caller != nullptr) location.caller = fmt::format("{}:{}", caller->file, caller->line);
  }
  return locations;
}

void CallLocator::LocateFindings(SweepResult& result) {
  for (const Finding& finding : result.findings)
    result.locations[finding.fault.id()] = Locate(FaultToLocate(finding, result.findings));
  result.why_unlocated = has_run_ && !probed_calls_
                             ? "a run with probes makes other calls than the healthy run"
                             : probes_.problem();
}

}  // namespace whelk
