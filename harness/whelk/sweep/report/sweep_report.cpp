#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

#include <whelk/support/text.hpp>
#include <whelk/sweep/report/finding_groups.hpp>
#include <whelk/sweep/report/sweep_report.hpp>

namespace whelk {
namespace {

std::string DescribeDetail(const Violation& violation) {
  constexpr std::size_t kMostLines = 6;
  return Indent(LastLines(violation.detail, kMostLines), "    ");
}

std::string DescribeLocation(const CallLocation& location) {
  if (location.line == 0) return "line unknown";
  const std::string line = fmt::format("{}:{}", location.file, location.line);
  if (!location.exact) return "line unknown, during " + line;
  return location.caller.empty() ? line : fmt::format("{} (from {})", line, location.caller);
}

// The JSON report has the whole command, which may be a long awk program.
std::string ShortCause(const Fault& fault) {
  constexpr std::size_t kLongest = 100;
  const std::string cause = fault.Cause();
  std::size_t end = std::min({cause.find('\n'), cause.size(), kLongest});
  while (end < cause.size() && (static_cast<unsigned char>(cause[end]) & 0xc0U) == 0x80U) --end;
  return end < cause.size() ? cause.substr(0, end) + "..." : cause;
}

bool AreAtOneLine(const HarmfulFault& one, const HarmfulFault& other) {
  return one.location == other.location &&
         (one.location.exact || one.fault.Cause() == other.fault.Cause());
}

// Names the first call at the line, and says how the calls there failed.
std::string DescribeLine(std::span<const HarmfulFault> faults) {
  std::set<std::pair<std::vector<std::string>, std::size_t>> calls;
  const Fault* first_call = nullptr;
  for (const HarmfulFault& each : faults) {
    if (IsFaultOfTool(each.fault.kind)) continue;
    calls.emplace(each.fault.args, each.fault.occurrence);
    if (first_call == nullptr) first_call = &each.fault;
  }
  std::vector<std::string> effects;
  for (const HarmfulFault& each : faults) {
    Fault fault = each.fault;
    fault.first.reset();
    if (calls.size() > 1 || each.location.exact) fault.occurrence = 1;
    if (std::ranges::count(effects, fault.Effect()) == 0) effects.push_back(fault.Effect());
  }
  return fmt::format("  {}: `{}`{} {}\n", DescribeLocation(faults[0].location),
                     ShortCause(first_call == nullptr ? faults[0].fault : *first_call),
                     calls.size() > 1 ? fmt::format(" (1 of {} calls)", calls.size()) : "",
                     Join(effects, ", or "));
}

std::string DescribeGroup(const FindingGroup& group, const ReplayText& replay) {
  std::string text = fmt::format("{}: {}\n", group[0].fault.tool, Count(group.size(), "fault"));
  for (const Violation& violation : group[0].violations)
    text += fmt::format("  breaks: {}\n", violation.invariant);
  std::set<std::string> details;
  for (auto first = group.begin(); first != group.end();) {
    const auto end = std::find_if_not(
        first, group.end(), [&](const HarmfulFault& each) { return AreAtOneLine(*first, each); });
    text += DescribeLine({first, end});
    if (const auto& earlier = first->fault.first)
      text += fmt::format("    after `{}` {}\n", ShortCause(*earlier), earlier->Effect());
    for (const Violation& violation : first->violations) {
      if (details.insert(violation.detail).second) text += DescribeDetail(violation);
    }
    first = end;
  }
  return fmt::format("{}  replay: {}\n\n", text, replay(group[0].fault));
}

std::string DescribeLocalHangs(const std::vector<HarmfulFault>& hangs,
                               const AllowHangsText& allow_hangs) {
  if (hangs.empty()) return {};
  std::vector<std::string> tools;
  std::vector<std::string> places;
  for (auto first = hangs.begin(); first != hangs.end();) {
    const auto end = std::find_if(first, hangs.end(), [&](const HarmfulFault& each) {
      return each.fault.tool != first->fault.tool;
    });
    tools.push_back(first->fault.tool);
    places.push_back(
        fmt::format("{} ({}{})", tools.back(), DescribeLocation(first->location),
                    end - first > 1 ? fmt::format(" and {} more", end - first - 1) : ""));
    first = end;
  }
  return fmt::format("{} of local tools: {}. To accept such hangs, add {}\n\n",
                     Count(hangs.size(), "hang"), Join(places, ", "), allow_hangs(tools));
}

std::string DescribeCounts(const SweepResult& result) {
  std::set<std::string> causes;
  std::set<std::string> ids;
  for (const Finding& finding : result.findings) {
    causes.insert(finding.fault.Cause());
    ids.insert(finding.fault.id());
  }
  std::string text = fmt::format(
      "{}{} tried: {}\n", result.tried < result.faults ? fmt::format("{} of ", result.tried) : "",
      Count(result.faults, "fault"),
      ids.empty()
          ? "no finding"
          : fmt::format("{} with findings, from {}", ids.size(), Count(causes.size(), "cause")));

  std::map<std::string, std::set<std::string>> allowed;
  for (const auto& [finding, reason] : result.allowed) allowed[reason].insert(finding.fault.id());
  for (const auto& [reason, faults] : allowed) {
    text += fmt::format("{} allowed{}\n", Count(faults.size(), "fault"),
                        reason.empty() ? "" : ": " + reason);
  }
  if (!result.skipped.empty())
    text += Count(result.skipped.size(), "fault") + " skipped, which cannot change anything\n";
  if (result.left_out > 0) text += Count(result.left_out, "fault") + " left out of this sweep\n";
  return text;
}

}  // namespace

std::string Describe(const SweepResult& result, const ReplayText& replay,
                     const AllowHangsText& allow_hangs) {
  std::string text;
  if (!result.unhealthy.empty()) {
    for (const Violation& violation : result.unhealthy)
      text += fmt::format("  breaks: {}\n{}", violation.invariant, DescribeDetail(violation));
    return Printable("With no fault at all, the run\n" + text + "so no fault was tried\n");
  }
  const FoldedFindings folded = FoldFindings(result);
  for (const FindingGroup& group : folded.groups) text += DescribeGroup(group, replay);
  text += DescribeLocalHangs(folded.local_hangs, allow_hangs) + DescribeCounts(result);
  const auto is_located = [&](const Finding& each) { return result.LocationOf(each.fault).exact; };
  if (!result.why_unlocated.empty() && !std::ranges::all_of(result.findings, is_located))
    text += fmt::format("some lines are unknown: {}\n", result.why_unlocated);
  if (!result.unreached.empty()) {
    text += fmt::format("{} never struck, as the calls differ from run to run; the first is `{}`\n",
                        Count(result.unreached.size(), "fault"), result.unreached.front().Cause());
  }
  for (const std::string& allowance : result.idle_allowances)
    text += fmt::format("no fault needs the allowance for {}\n", allowance);
  return Printable(text);
}

std::string ProgressLine(const SweepResult& so_far, EtaEstimator& eta) {
  eta.Add(EtaEstimator::Clock::now());
  const std::string left = eta.TimeLeft(so_far.faults - so_far.tried);
  return fmt::format("{}/{} faults tried{}", so_far.tried, so_far.faults,
                     left.empty() ? "" : ", " + left);
}

}  // namespace whelk
