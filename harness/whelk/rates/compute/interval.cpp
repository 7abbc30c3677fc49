#include <fmt/format.h>

#include <whelk/rates/compute/interval.hpp>

namespace whelk::rates {

Interval IntervalBetween(const Notes& earlier, const Notes& later) {
  if (!earlier.stamps || !later.stamps) {
    return {.problem =
                "the interval is unknown: the rows have no timestamps, and the captures "
                "no usable stamps"};
  }
  const auto [from1, to1] = *earlier.stamps;
  const auto [from2, to2] = *later.stamps;
  // Stamps are truncated to whole seconds, so a stamp of N means any moment before N + 1.
  const std::int64_t shortest = from2 - (to1 + 1);
  const std::int64_t longest = (to2 + 1) - from1;
  if (shortest <= 0) {
    return {.problem = fmt::format("the interval is unknown: the stamps, {} to {} and then {} to "
                                   "{}, allow that no time passed",
                                   from1, to1, from2, to2)};
  }
  return {static_cast<double>(shortest + longest) / 2,
          Bounds{static_cast<double>(shortest), static_cast<double>(longest)}};
}

Figure PerSecond(long double growth, const Interval& interval) {
  const auto over = [&](double seconds) { return static_cast<double>(growth / seconds); };
  Figure figure{over(interval.seconds), interval.seconds};
  if (interval.bounds) figure.bounds = {over(interval.bounds->high), over(interval.bounds->low)};
  return figure;
}

Figure RatioOf(long double part, long double whole, const Interval& interval) {
  Figure figure{static_cast<double>(part / whole)};
  if (interval.problem.empty()) figure.interval = interval.seconds;
  return figure;
}

Figure DividedBy(const Figure& figure, double divisor) {
  Figure result{figure.value / divisor, figure.interval};
  if (figure.bounds) result.bounds = {figure.bounds->low / divisor, figure.bounds->high / divisor};
  return result;
}

}  // namespace whelk::rates
