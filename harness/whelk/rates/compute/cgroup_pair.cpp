#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include <whelk/rates/compute/cgroup_pair.hpp>

namespace whelk::rates {
namespace {

using Row = Scrape::Row;

RowRange RowsOf(RowRange cgroup, Family family) {
  return std::ranges::equal_range(cgroup, family, {}, &Row::family);
}

RowRange PartOf(RowRange family, std::string_view label) {
  return std::ranges::equal_range(family, Fingerprint(label), {}, &Row::part);
}

// Returns the interface that links the pod to its node, or "" if no name identifies it. KubeVirt's
// bridge binding renames eth0 to eth0-nic, and creates a dummy eth0.
std::string_view PodInterface(RowRange cgroup) {
  for (const std::string_view name : {"eth0-nic", "eth0"}) {
    if (std::ranges::find(cgroup, Fingerprint(name), &Row::part) != cgroup.end()) return name;
  }
  return {};
}

// Returns the rows of a family to add up. Summing all interfaces would count a bridged packet once
// for each interface.
RowRange CountedRows(RowRange cgroup, Family family) {
  RowRange rows = RowsOf(cgroup, family);
  if (rows.empty()) return rows;
  if (IsNetwork(family)) {
    const std::string_view interface = PodInterface(cgroup);
    return interface.empty() ? rows : PartOf(rows, interface);
  }
  const RowRange total = PartOf(rows, "");
  return total.empty() ? rows : total;
}

// Whether eth0 has never carried a byte while another interface has, so eth0 may be a dummy.
bool HasUnusedEth0(RowRange cgroup) {
  if (!IsNetwork(cgroup.front().family) || PodInterface(cgroup) != "eth0") return false;
  bool others_used = false;
  for (const Family family : {Family::kReceiveBytes, Family::kTransmitBytes}) {
    for (const Row& row : RowsOf(cgroup, family)) {
      if (row.value == 0) continue;
      if (row.part == Fingerprint("eth0")) return false;
      others_used = true;
    }
  }
  return others_used;
}

bool IsCounter(const Row& row) { return row.family < Family::kQuota || IsNetwork(row.family); }

// Whether the counter rows of the two scrapes differ in `field`.
template <typename Field>
bool Differ(const CgroupPair& pair, Field Row::* field) {
  const auto counters = [](RowRange rows) {
    std::vector<Row> kept;
    std::ranges::copy_if(rows, std::back_inserter(kept), IsCounter);
    return kept;
  };
  return !std::ranges::equal(counters(pair.earlier), counters(pair.later), {}, field, field);
}

// Returns what is wrong with a family's rows in one scrape, if anything.
std::optional<std::string_view> RowsProblem(RowRange rows) {
  if (rows.empty()) return "is in only one of the two readings";
  if (!std::ranges::all_of(rows, [](const Row& row) { return std::isfinite(row.value); })) {
    return "is NaN or infinite";
  }
  if (std::ranges::any_of(rows, [](const Row& row) { return row.value < 0; })) return "is negative";
  if (std::ranges::adjacent_find(rows, {}, &Row::part) != rows.end()) {
    return "comes twice in one reading";
  }
  if (rows.size() > 1 && IsNetwork(rows.front().family)) {
    return "has several interfaces, and none is eth0";
  }
  const auto other_time = [&](const Row& row) {
    return row.milliseconds != rows.front().milliseconds;
  };
  if (std::ranges::none_of(rows, other_time)) return std::nullopt;
  return "has rows of different times in one reading";
}

// Returns the reason why no counter of the cgroup gives a rate, if there is one.
std::optional<std::string_view> CgroupProblem(const CgroupPair& pair) {
  const auto started = GaugeOf(pair.earlier, Family::kStartTime);
  const auto restarted = GaugeOf(pair.later, Family::kStartTime);
  // cAdvisor may take the start time from a file's modification time, which changes while the
  // container runs. So the start time is used to detect a restart only without a container id.
  if (!pair.later.front().has_id && started && restarted && *started != *restarted) {
    return "it restarted between the readings: its start time changed";
  }
  const auto first = std::ranges::find_if(pair.earlier, IsCounter);
  const auto second = std::ranges::find_if(pair.later, IsCounter);
  if (first == pair.earlier.end() || second == pair.later.end()) {
    return "a reading has none of its counters";
  }
  if (HasUnusedEth0(pair.later)) {
    return "its eth0 has never carried traffic, and the readings do not show which of its other "
           "interfaces leads to the node";
  }
  if (pair.HasChanged()) return std::nullopt;
  if (first->milliseconds == 0 || second->milliseconds == 0) {
    return "no counter moved and the rows have no timestamps, so this may be the same sample read "
           "twice";
  }
  if (Differ(pair, &Row::milliseconds)) return std::nullopt;
  return "the same sample was read twice: cAdvisor refreshes only every 10 to 30 s";
}

}  // namespace

std::optional<long double> GaugeOf(RowRange cgroup, Family family) {
  const RowRange rows = RowsOf(cgroup, family);
  if (rows.empty()) return std::nullopt;
  const auto same = [&](const Row& row) { return row.value == rows.front().value; };
  return std::ranges::all_of(rows, same) ? rows.front().value : std::nanl("");
}

std::optional<Growth> CgroupPair::Subtract(Family family, const Interval& stamped) const {
  const RowRange before = CountedRows(earlier, family);
  const RowRange after = CountedRows(later, family);
  if (before.empty() && after.empty()) return std::nullopt;
  const auto refuse = [&](std::string_view what, bool fell = false) {
    return Growth{.problem = fmt::format("{} {}", NameOf(family), what), .fell = fell};
  };
  for (const RowRange& rows : {before, after}) {
    if (const auto invalid = RowsProblem(rows)) return refuse(*invalid);
  }

  Growth growth{.interval = stamped};
  const std::int64_t from = before.front().milliseconds;
  const std::int64_t to = after.front().milliseconds;
  if (from != 0 && to != 0) {
    if (to == from) return refuse("has one timestamp in both: the same sample was read twice");
    if (to < from) return refuse("is older in the later reading; give the oldest first");
    growth.interval = {static_cast<double>(to - from) / 1000};
  }

  if (!std::ranges::includes(after, before, {}, &Row::part, &Row::part)) {
    return refuse("lost the row of a CPU or an interface between the readings");
  }
  for (const Row& row : after) {
    // cAdvisor omits the row of a CPU that the container has not used yet.
    const RowRange old = std::ranges::equal_range(before, row.part, {}, &Row::part);
    const long double gain = row.value - (old.empty() ? 0 : old.front().value);
    if (gain < 0) return refuse("fell, as it does after a restart", true);
    growth.amount += gain;
  }
  return growth;
}

std::optional<Growth> CgroupPair::FallenCounter() const {
  for (const Family family :
       {Family::kUsage, Family::kPeriods, Family::kReceiveBytes, Family::kTransmitBytes}) {
    auto growth = Subtract(family, {});
    if (growth && growth->fell) return growth;
  }
  return std::nullopt;
}

bool CgroupPair::HasChanged() const { return Differ(*this, &Row::value); }

CgroupPair PairCgroup(RowRange earlier, RowRange later) {
  CgroupPair pair{earlier, later};
  pair.problem = CgroupProblem(pair).value_or("");
  return pair;
}

}  // namespace whelk::rates
