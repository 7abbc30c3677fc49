// Computes how much the counters of one cgroup grew between two cAdvisor scrapes.
#pragma once

#include <optional>
#include <ranges>
#include <string>

#include <whelk/rates/compute/interval.hpp>
#include <whelk/rates/parse/scrape.hpp>

namespace whelk::rates {

// Consecutive rows of a sorted scrape.
using RowRange = std::ranges::subrange<Scrape::Rows::const_iterator>;

// The increase of one counter between two scrapes.
struct Growth {
  long double amount = 0;
  // Taken from the rows' timestamps if they have any, and otherwise from the collector's stamps.
  Interval interval{};
  // Why the amount is unknown. Empty if the amount is known.
  std::string problem{};
  // Whether the problem is that the counter decreased.
  bool fell = false;
};

// The rows of one cgroup in the earlier and the later scrape.
struct CgroupPair {
  RowRange earlier{};
  RowRange later{};
  // Why no counter of this pair gives a rate. Empty if some counters may give one.
  std::string problem{};

  // Returns nothing if neither scrape has the family. Per-CPU rows are added up. Among
  // per-interface rows, only the pod's link to its node counts.
  std::optional<Growth> Subtract(Family family, const Interval& stamped) const;

  // Returns the result for a main counter that decreased, which indicates a restart. The other
  // counters were then reset too, even those that have since exceeded their old values.
  std::optional<Growth> FallenCounter() const;

  // Whether any counter has a different value in the later scrape.
  bool HasChanged() const;
};

// Pairs the rows of one cgroup from each scrape, and sets `problem` if the pair is unusable.
CgroupPair PairCgroup(RowRange earlier, RowRange later);

// Returns the value of a single-row family: nothing if it is absent, NaN if its rows disagree.
std::optional<long double> GaugeOf(RowRange cgroup, Family family);

}  // namespace whelk::rates
