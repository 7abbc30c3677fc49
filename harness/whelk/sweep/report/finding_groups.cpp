#include <algorithm>
#include <map>
#include <tuple>

#include <whelk/sweep/fault_selection.hpp>
#include <whelk/sweep/report/finding_groups.hpp>

namespace whelk {
namespace {

// The most serious is first. A wrong result is worse than a failure, because nobody notices it.
enum class Harm { kWrongResult, kEndlessLoop, kOtherStatus, kHang, kEmptyDirectory };

Harm HarmOf(const Fault& fault, const Violation& violation) {
  if (violation.invariant == kEmptyDirectoryInvariant) return Harm::kEmptyDirectory;
  if (fault.kind == Fault::kHangs) return Harm::kHang;
  if (violation.invariant == kEndsInvariant) return Harm::kEndlessLoop;
  return violation.invariant == kStatusInvariant ? Harm::kOtherStatus : Harm::kWrongResult;
}

// Of two groups that do the same harm, the one that breaks more invariants is more serious, and
// then the one with more faults.
bool IsMoreSerious(const FindingGroup& one, const FindingGroup& other) {
  const auto worst = [](const FindingGroup& group) {
    Harm harm = Harm::kEmptyDirectory;
    for (const HarmfulFault& each : group) {
      for (const Violation& violation : each.violations)
        harm = std::min(harm, HarmOf(each.fault, violation));
    }
    return harm;
  };
  return std::tuple(worst(one), other[0].violations.size(), other.size()) <
         std::tuple(worst(other), one[0].violations.size(), one.size());
}

// Returns the faults by tool and then by location, with unknown locations last. At one location, a
// fault of the whole tool is last, because its run may end before that line.
std::vector<HarmfulFault> HarmfulFaults(const SweepResult& result) {
  std::vector<HarmfulFault> faults;
  std::map<std::string, std::size_t> positions;
  for (const auto& [fault, violation] : result.findings) {
    const auto [position, added] = positions.try_emplace(fault.id(), faults.size());
    if (added) faults.push_back({fault, result.LocationOf(fault)});
    faults[position->second].violations.push_back(violation);
  }
  std::ranges::stable_sort(faults, {}, [](const HarmfulFault& each) {
    return std::tuple(each.fault.tool, each.location.line == 0, each.location,
                      IsFaultOfTool(each.fault.kind));
  });
  return faults;
}

}  // namespace

FoldedFindings FoldFindings(const SweepResult& result) {
  FoldedFindings folded;
  std::map<std::vector<std::string>, FindingGroup> groups;
  for (HarmfulFault& each : HarmfulFaults(result)) {
    std::vector<std::string> key{each.fault.tool, each.fault.first ? "pair" : ""};
    for (const Violation& violation : each.violations) key.push_back(violation.invariant);
    const bool is_local_hang = result.faults > 1 && IsLocalHang(each.fault);
    (is_local_hang ? folded.local_hangs : groups[key]).push_back(std::move(each));
  }
  for (auto& [key, group] : groups) folded.groups.push_back(std::move(group));
  std::ranges::stable_sort(folded.groups, IsMoreSerious);
  return folded;
}

}  // namespace whelk
