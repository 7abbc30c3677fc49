#include <algorithm>
#include <memory>
#include <span>

#include <fmt/format.h>

#include <whelk/support/error.hpp>
#include <whelk/sweep/fault_enumeration.hpp>
#include <whelk/sweep/idle_faults.hpp>
#include <whelk/sweep/pairs/fault_pairs.hpp>

namespace whelk {
namespace {

// Returns the index of the call that a fault of one call names, or the size of the journal.
std::size_t IndexOfCall(const Journal& calls, const Fault& fault) {
  std::size_t seen = 0;
  const auto found = std::ranges::find_if(
      calls, [&](const Call& call) { return IsCallOf(fault, call) && ++seen == fault.occurrence; });
  return static_cast<std::size_t>(found - calls.begin());
}

}  // namespace

FaultPairs::FaultPairs(const HealthyRun& healthy) : healthy_(healthy) {
  for (const Fault& fault : healthy.faults) {
    if (fault.kind != Fault::kFails) continue;
    if (groups_.empty() || groups_.back().tool != fault.tool || groups_.back().args != fault.args)
      groups_.push_back({fault.tool, fault.args});
    ++groups_.back().count;
  }
}

// The healthy calls account first for the calls up to the fault, and then for the last calls of the
// run. So of several calls that look the same, the new ones are those that follow the fault
// soonest, as a retry does.
std::vector<std::size_t> FaultPairs::NewCalls(const FaultInjector& run) const {
  std::vector<CallGroup> left = groups_;
  const Journal& calls = run.calls();
  const auto take_healthy = [&](const Call& call) {
    CallGroup* best = nullptr;
    for (CallGroup& group : left) {
      if (group.count == 0 || group.tool != call.tool || !ArgsMatch(group.args, call.args))
        continue;
      if (best == nullptr || group.args == call.args) best = &group;
    }
    if (best != nullptr) --best->count;
    return best != nullptr;
  };
  const std::size_t start = run.calls_until_fault();
  for (const Call& call : std::span(calls).first(start)) take_healthy(call);
  std::vector<std::size_t> added;
  for (std::size_t at = calls.size(); at-- > start;) {
    if (!take_healthy(calls[at])) added.push_back(at);
  }
  return added;
}

std::optional<Recovery> FaultPairs::List(const FaultInjector& run, std::size_t worker) const {
  // A run that does not end has no recovery, only the calls of an endless loop.
  if (!run.triggered() || !run.exited()) return std::nullopt;
  const std::vector<std::size_t> added = NewCalls(run);
  if (added.empty()) return std::nullopt;
  FaultInjector again({}, healthy_.limits, run.fault());
  healthy_.scenario(again, worker);

  Recovery recovery{run.fault().value(), run.calls(), ListFaults(run.calls(), again.calls())};
  const auto first = std::make_shared<const Fault>(recovery.first);
  const auto is_new = [&](const Fault& second) {
    if (IsFaultOfTool(first->kind) && second.tool == first->tool) return false;
    // A tool that is missing would be missing for the healthy calls too.
    if (IsFaultOfTool(second.kind))
      return std::ranges::count(groups_, second.tool, &CallGroup::tool) == 0;
    return std::ranges::count(added, IndexOfCall(run.calls(), second)) > 0;
  };
  std::ranges::copy_if(recovery.faults, std::back_inserter(recovery.pairs), is_new);
  for (Fault& second : recovery.pairs) second.first = first;
  return recovery;
}

HealthyRun FaultPairs::RunOf(const Recovery& recovery, std::size_t worker) const {
  return {healthy_.scenario, recovery.calls, recovery.faults,
          healthy_.limits,   recovery.first, worker};
}

std::optional<Recovery> FaultPairs::After(const FaultInjector& run, const FaultChoice& choice,
                                          std::size_t worker) const {
  std::optional<Recovery> recovery = List(run, worker);
  if (!recovery) return std::nullopt;
  recovery->left_out = std::erase_if(recovery->pairs, [&](const Fault& second) {
    return (choice.filter && !choice.filter(second)) || (choice.quick && !IsQuickKind(second));
  });
  recovery->skipped = RemoveIdleFaults(RunOf(*recovery, worker), recovery->pairs);
  return recovery;
}

std::optional<Recovery> FaultPairs::WithId(const std::string& id) const {
  const auto first = std::ranges::find_if(
      healthy_.faults, [&](const Fault& fault) { return id.starts_with(fault.id() + '+'); });
  if (first == healthy_.faults.end()) return std::nullopt;
  FaultInjector run({}, healthy_.limits, *first);
  healthy_.scenario(run, 0);
  Recovery recovery = List(run, 0).value_or(Recovery());
  std::erase_if(recovery.pairs, [&](const Fault& pair) { return pair.id() != id; });
  if (!recovery.pairs.empty()) return recovery;
  throw Error(fmt::format(
      "no pair has the id `{}`; the calls may have changed, so sweep again for current ids", id));
}

void FaultPairs::LocateFindings(const Recovery& recovery, SweepResult& result) const {
  const HealthyRun run = RunOf(recovery, 0);
  CallLocator locator(run);
  for (const auto& [fault, violation] : result.findings) {
    if (fault.first && fault.first->id() == recovery.first.id())
      result.locations[fault.id()] = locator.Locate(fault);
  }
}

}  // namespace whelk
