#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <whelk/rates/compute/cgroup_match.hpp>
#include <whelk/rates/compute/container_rates.hpp>
#include <whelk/rates/metrics.hpp>

namespace whelk::rates {
namespace {

constexpr std::array kNetworkMetrics{
    std::pair{Family::kReceiveBytes, metric::kReceiveBytes},
    std::pair{Family::kReceivePackets, metric::kReceivePackets},
    std::pair{Family::kReceiveDropped, metric::kReceiveDropped},
    std::pair{Family::kReceiveErrors, metric::kReceiveErrors},
    std::pair{Family::kTransmitBytes, metric::kTransmitBytes},
    std::pair{Family::kTransmitPackets, metric::kTransmitPackets},
    std::pair{Family::kTransmitDropped, metric::kTransmitDropped},
    std::pair{Family::kTransmitErrors, metric::kTransmitErrors},
};

// Records the rate of a counter, or the reason why it has none.
std::optional<Figure> AddPerSecond(const char* name, const std::optional<Growth>& growth,
                                   const RateSink& sink) {
  if (!growth) return std::nullopt;
  const std::string& problem = growth->problem.empty() ? growth->interval.problem : growth->problem;
  if (!problem.empty()) {
    sink.AddUnavailable(name, problem);
    return std::nullopt;
  }
  const Figure figure = PerSecond(growth->amount, growth->interval);
  sink.Add(name, figure);
  return figure;
}

void AddThrottledRatio(const CgroupPair& pair, const Interval& stamped, const RateSink& sink) {
  const auto all = pair.Subtract(Family::kPeriods, stamped);
  const auto throttled = pair.Subtract(Family::kThrottledPeriods, stamped);
  const auto refuse = [&](std::string why) {
    sink.AddUnavailable(metric::kThrottledRatio, std::move(why));
  };
  if (!all && !throttled) return;
  if (!all || !throttled) return refuse("only one of the two counters of CFS periods is there");
  if (!all->problem.empty()) return refuse(all->problem);
  if (!throttled->problem.empty()) return refuse(throttled->problem);
  if (all->amount == 0) return refuse("no CFS period passed, as the container never asked to run");
  if (throttled->amount > all->amount || throttled->interval.seconds != all->interval.seconds) {
    return refuse("the two counters of CFS periods contradict each other");
  }
  // The kernel's shortest CFS period is a millisecond.
  constexpr double kMaxPeriodsPerSecond = 1100;
  if (all->interval.problem.empty() &&
      all->amount > kMaxPeriodsPerSecond * all->interval.longest()) {
    return refuse("the count of CFS periods is impossible: more passed than fit in the interval");
  }
  sink.Add(metric::kThrottledRatio, RatioOf(throttled->amount, all->amount, all->interval));
}

// Returns the CPU limit in cores: nothing without a quota, and NaN if the rows are invalid.
std::optional<double> LimitOf(RowRange cgroup) {
  const auto quota = GaugeOf(cgroup, Family::kQuota);
  if (!quota || *quota <= 0) return std::nullopt;
  const long double period = GaugeOf(cgroup, Family::kPeriod).value_or(0);
  const double cores = period > 0 ? static_cast<double>(*quota / period) : 0;
  return std::isnormal(cores) ? cores : std::nan("");
}

void AddLimit(const CgroupPair& pair, const Figure& usage, bool has_periods, const RateSink& sink) {
  const auto before = LimitOf(pair.earlier);
  const auto limit = LimitOf(pair.later);
  if (!before && !limit && !has_periods) return;
  if (!limit || std::isnan(*limit)) {
    return sink.AddUnavailable(metric::kLimit,
                               "the later reading has no usable CPU quota and period");
  }
  sink.Add(metric::kLimit, {*limit});
  if (before == limit) return sink.Add(metric::kLimitRatio, DividedBy(usage, *limit));
  sink.AddUnavailable(metric::kLimitRatio, "the limit is not the same in both readings");
}

void AddCgroupRates(const CgroupPair& pair, const Interval& stamped, const RateSink& sink) {
  if (!pair.problem.empty()) return sink.AddUnavailable("", pair.problem);
  if (const auto fallen = pair.FallenCounter()) return sink.AddUnavailable("", fallen->problem);
  for (const auto& [family, name] : kNetworkMetrics) {
    AddPerSecond(name, pair.Subtract(family, stamped), sink);
  }

  const auto usage =
      AddPerSecond(metric::kContainerUsage, pair.Subtract(Family::kUsage, stamped), sink);
  AddThrottledRatio(pair, stamped, sink);
  AddPerSecond(metric::kThrottledTime, pair.Subtract(Family::kThrottledSeconds, stamped), sink);
  if (usage) AddLimit(pair, *usage, GaugeOf(pair.later, Family::kPeriods).has_value(), sink);
}

// Removes the rows of `owner` from the front of `rows`, and returns them.
RowRange TakeOwner(const Scrape& scrape, RowRange& rows, std::string_view owner) {
  const auto end = std::ranges::find_if(
      rows, [&](const Scrape::Row& row) { return scrape.Owner(row) != owner; });
  return {std::exchange(rows, {end, rows.end()}).begin(), end};
}

}  // namespace

void AddContainerRates(const Scrape& earlier, const Scrape& later, const Interval& stamped,
                       const RateSink& sink) {
  if (earlier.failed() || later.failed()) {
    sink.AddUnavailable("", "cAdvisor set container_scrape_error, so containers may be missing");
  } else if (earlier.rows().empty() && later.rows().empty()) {
    sink.AddUnavailable(
        "", "the readings have no CPU rows of a container, and no network rows of a pod");
  }
  sink.Reserve(later.rows().size());

  RowRange before = earlier.rows();
  RowRange after = later.rows();
  while (!before.empty() || !after.empty()) {
    std::string_view owner = after.empty() ? earlier.Owner(before[0]) : later.Owner(after[0]);
    if (!before.empty()) owner = std::min(owner, earlier.Owner(before[0]));
    AddCgroupRates(MatchCgroups(TakeOwner(earlier, before, owner), TakeOwner(later, after, owner)),
                   stamped, sink.ForSubject(SubjectOf(owner)));
  }
}

}  // namespace whelk::rates
