// Subtracts the counters of one cgroup in two scrapes.
#pragma once

#include <optional>
#include <ranges>
#include <string>

#include <whelk/rates/compute/interval.hpp>
#include <whelk/rates/parse/scrape.hpp>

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
  // interface, only the pod's link to its node counts.
  std::optional<Growth> Subtract(Family family, const Interval& stamped) const;

  // The growth of a main counter that went down, as it does after a restart. The other counters are
  // then new too, even those that have passed their old values.
  std::optional<Growth> FallenCounter() const;

  // Whether any counter has another value in the later scrape.
  bool Moved() const;
};

// Takes the rows of one cgroup in each scrape, and sets the obstacle if there is one.
CgroupPair PairCgroup(RowRange earlier, RowRange later);

// The value of a family that has one row in a cgroup.
std::optional<long double> GaugeOf(RowRange cgroup, Family family);

}  // namespace whelk::rates
