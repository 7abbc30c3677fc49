// Finds the one cgroup that stands for a container in two scrapes, and subtracts its counters.
#pragma once

#include <optional>
#include <ranges>
#include <string>

#include <whelk/rates/interval.hpp>
#include <whelk/rates/scrape.hpp>

namespace whelk::rates {

// Neighbouring rows of a sorted scrape.
using RowRange = std::ranges::subrange<Scrape::Rows::const_iterator>;

// What a counter gained.
struct Growth {
  long double amount = 0;
  // By the rows' timestamps, else by the stamps.
  Interval interval{};
  // Why the amount is not known. Empty if it is.
  std::string obstacle{};
  // Whether the obstacle is that the counter went down.
  bool fell = false;
};

// The rows of one cgroup.
struct CgroupPair {
  RowRange earlier{};
  RowRange later{};
  // Why no counter of this pair gives a rate. Empty if some may.
  std::string obstacle{};

  // None if neither scrape has the family. Rows for each CPU are added up; of rows for each
  // interface, only the default one counts.
  std::optional<Growth> Subtract(Family family, const Interval& stamped) const;
};

// Takes all rows of one owner, which has several cgroups for a while after a restart.
CgroupPair MatchCgroups(RowRange earlier, RowRange later);

// The value of a family that has one row in a cgroup.
std::optional<long double> GaugeOf(RowRange cgroup, Family family);

}  // namespace whelk::rates
