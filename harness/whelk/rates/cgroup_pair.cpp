#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include <fmt/format.h>

#include <whelk/rates/cgroup_pair.hpp>

namespace whelk::rates {
namespace {

using Row = Scrape::Row;
using Cgroups = std::map<std::uint64_t, RowRange>;

RowRange RowsOf(RowRange cgroup, Family family) {
  return std::ranges::equal_range(cgroup, family, {}, &Row::family);
}

RowRange PartOf(RowRange family, std::string_view label) {
  return std::ranges::equal_range(family, static_cast<std::uint32_t>(Fingerprint(label)), {},
                                  &Row::part);
}

// The rows of a family that count. Adding interfaces would count a bridged packet at each of them,
// so this takes the one that the kubelet's summary takes.
RowRange CountedRows(RowRange cgroup, Family family) {
  const RowRange rows = RowsOf(cgroup, family);
  const RowRange preferred = PartOf(rows, IsNetwork(family) ? "eth0" : "");
  return preferred.empty() ? rows : preferred;
}

// An owner's cgroups, less those inside another: with crun, CRI-O gives a container two.
Cgroups OuterCgroups(RowRange rows) {
  Cgroups cgroups;
  std::set<std::uint32_t> known;
  while (!rows.empty()) {
    const RowRange cgroup = std::ranges::equal_range(rows, rows.front().cgroup, {}, &Row::cgroup);
    cgroups.emplace(cgroup.front().cgroup, cgroup);
    known.insert(static_cast<std::uint32_t>(cgroup.front().cgroup));
    rows = {cgroup.end(), rows.end()};
  }
  std::erase_if(cgroups, [&](const auto& entry) {
    const std::uint32_t parent = entry.second.front().parent;
    return parent != static_cast<std::uint32_t>(entry.first) && known.contains(parent);
  });
  return cgroups;
}

// Drops the cgroups that are known to have started before another.
Cgroups LastStarted(Cgroups cgroups) {
  long double last = 0;
  for (const auto& [cgroup, rows] : cgroups) {
    last = std::max(last, GaugeOf(rows, Family::kStartTime).value_or(0));
  }
  std::erase_if(cgroups, [&](const auto& entry) {
    return GaugeOf(entry.second, Family::kStartTime).value_or(last) < last;
  });
  return cgroups;
}

bool IsCounter(const Row& row) { return row.family < Family::kQuota || IsNetwork(row.family); }

// Whether the counters differ in a field.
template <typename Field>
bool Differ(const CgroupPair& pair, Field Row::* field) {
  const auto counters = [](RowRange rows) {
    std::vector<Row> kept;
    std::ranges::copy_if(rows, std::back_inserter(kept), IsCounter);
    return kept;
  };
  return !std::ranges::equal(counters(pair.earlier), counters(pair.later), {}, field, field);
}

// What is wrong with a family's rows in one scrape, or nothing.
std::string_view Flaw(RowRange rows) {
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
  return std::ranges::any_of(rows, other_time) ? "has rows of different times in one reading" : "";
}

// Why nothing of the cgroup gives a rate, or nothing.
std::string CgroupObstacle(const CgroupPair& pair) {
  const auto started = GaugeOf(pair.earlier, Family::kStartTime);
  const auto restarted = GaugeOf(pair.later, Family::kStartTime);
  if (started && restarted && *started != *restarted) {
    return "it restarted between the readings: its start time changed";
  }
  const auto first = std::ranges::find_if(pair.earlier, IsCounter);
  const auto second = std::ranges::find_if(pair.later, IsCounter);
  if (first == pair.earlier.end() || second == pair.later.end()) {
    return "a reading has none of its counters";
  }
  if (Differ(pair, &Row::value)) return "";
  if (first->milliseconds == 0 || second->milliseconds == 0) {
    return "no counter moved and the rows have no timestamps, so this may be the same sample read "
           "twice";
  }
  if (Differ(pair, &Row::milliseconds)) return "";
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
    return Growth{.obstacle = fmt::format("{} {}", NameOf(family), what), .fell = fell};
  };
  for (const RowRange& rows : {before, after}) {
    if (const std::string_view flaw = Flaw(rows); !flaw.empty()) return refuse(flaw);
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
    // cAdvisor leaves out a CPU that the container has not used yet.
    const RowRange old = std::ranges::equal_range(before, row.part, {}, &Row::part);
    const long double gain = row.value - (old.empty() ? 0 : old.front().value);
    if (gain < 0) return refuse("fell, as it does after a restart", true);
    growth.amount += gain;
  }
  return growth;
}

CgroupPair MatchCgroups(RowRange earlier, RowRange later) {
  if (earlier.empty()) return {.obstacle = "it is missing from the earlier reading"};
  if (later.empty()) return {.obstacle = "it is missing from the later reading"};

  // Cgroups that share a network all report the same traffic, so any that is live will do.
  const bool shared = IsNetwork(later.front().family);
  const auto before = OuterCgroups(earlier);
  std::vector<CgroupPair> pairs;
  bool restarted = false;
  for (const auto& [cgroup, rows] : LastStarted(OuterCgroups(later))) {
    const auto old = before.find(cgroup);
    restarted |= old == before.end();
    if (old == before.end()) continue;
    pairs.push_back({old->second, rows});
    pairs.back().obstacle = CgroupObstacle(pairs.back());
  }
  if (pairs.size() == 1 && !restarted) return pairs.front();

  std::erase_if(pairs, [](const CgroupPair& pair) { return !Differ(pair, &Row::value); });
  if (shared ? !pairs.empty() : pairs.size() == 1 && !restarted) return pairs.front();
  // An old cgroup may linger, but its rate would be that of a dead container.
  if (restarted) return {.obstacle = "it restarted between the readings: it has a new cgroup"};
  return {.obstacle = "it has several cgroups, and the readings do not show which one is running"};
}

}  // namespace whelk::rates
