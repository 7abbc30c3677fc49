#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include <whelk/rates/compute/cgroup_match.hpp>

namespace whelk::rates {
namespace {

// The cgroups that have one container id, in each of the two scrapes.
struct Instance {
  std::vector<RowRange> earlier{};
  std::vector<RowRange> later{};
};

// Returns an owner's cgroups without the nested ones. With crun, CRI-O gives a container two.
std::vector<RowRange> OuterCgroups(RowRange rows) {
  std::vector<RowRange> cgroups;
  std::set<std::uint32_t> known;
  while (!rows.empty()) {
    cgroups.push_back(
        std::ranges::equal_range(rows, rows.front().cgroup, {}, &Scrape::Row::cgroup));
    known.insert(rows.front().cgroup);
    rows = {cgroups.back().end(), rows.end()};
  }
  std::erase_if(cgroups, [&](RowRange cgroup) {
    const Scrape::Row& row = cgroup.front();
    return row.parent != row.cgroup && known.contains(row.parent);
  });
  return cgroups;
}

// Returns the containers that appear in the later scrape, by id.
std::map<std::uint32_t, Instance> InstancesOf(RowRange earlier, RowRange later) {
  std::map<std::uint32_t, Instance> instances;
  for (const RowRange& rows : OuterCgroups(later)) {
    instances[rows.front().container].later.push_back(rows);
  }
  for (const RowRange& rows : OuterCgroups(earlier)) {
    const auto found = instances.find(rows.front().container);
    if (found != instances.end()) found->second.earlier.push_back(rows);
  }
  return instances;
}

// Returns the earliest start time in any row, because cAdvisor's start time can move forward.
std::optional<long double> StartOf(const Instance& instance) {
  std::optional<long double> first;
  for (const auto* cgroups : {&instance.earlier, &instance.later}) {
    for (const RowRange& rows : *cgroups) {
      const auto start = GaugeOf(rows, Family::kStartTime);
      if (start && std::isfinite(*start)) first = std::min(*start, first.value_or(*start));
    }
  }
  return first;
}

// Chooses the most informative of a container's cgroup paths. A path that shows a restart wins.
CgroupPair BestPath(const Instance& instance) {
  std::vector<CgroupPair> pairs;
  for (const RowRange& after : instance.later) {
    const auto before = std::ranges::find(instance.earlier, after.front().cgroup,
                                          [](RowRange rows) { return rows.front().cgroup; });
    if (before != instance.earlier.end()) pairs.push_back(PairCgroup(*before, after));
  }
  if (pairs.empty()) return PairCgroup(instance.earlier.front(), instance.later.front());
  return *std::ranges::max_element(pairs, {}, [](const CgroupPair& pair) {
    return std::tuple(pair.FallenCounter().has_value(), pair.problem.empty(), pair.HasChanged(),
                      std::min(pair.earlier.size(), pair.later.size()),
                      pair.later.front().milliseconds);
  });
}

}  // namespace

CgroupPair MatchCgroups(RowRange earlier, RowRange later) {
  if (earlier.empty()) return {.problem = "it is missing from the earlier reading"};
  if (later.empty()) return {.problem = "it is missing from the later reading"};

  const auto instances = InstancesOf(earlier, later);
  long double last_start = 0;
  for (const auto& [id, instance] : instances) {
    last_start = std::max(last_start, StartOf(instance).value_or(0));
  }
  std::vector<CgroupPair> pairs;
  bool restarted = false;
  bool older_one_moved = false;
  for (const auto& [id, instance] : instances) {
    const bool older = StartOf(instance).value_or(last_start) < last_start;
    if (instance.earlier.empty()) {
      restarted |= !older;
    } else if (older) {
      older_one_moved |= BestPath(instance).HasChanged();
    } else {
      pairs.push_back(BestPath(instance));
    }
  }
  // If only an older container is busy, the start times may be wrong, so a usage of 0 is not
  // trusted.
  if (pairs.size() == 1 && !restarted && !(older_one_moved && pairs.front().problem.empty())) {
    return pairs.front();
  }

  std::erase_if(pairs, [](const CgroupPair& pair) { return !pair.HasChanged(); });
  // Cgroups that share a network all report the same traffic, so any active one can be used.
  const bool shared = IsNetwork(later.front().family);
  if (shared ? !pairs.empty() : pairs.size() == 1 && !restarted) return pairs.front();
  // The old cgroup may still be listed, but its rate would be that of a stopped container.
  if (restarted) return {.problem = "it restarted between the readings: it has a new cgroup"};
  return {.problem = "it has several cgroups, and the readings do not show which one is running"};
}

}  // namespace whelk::rates
