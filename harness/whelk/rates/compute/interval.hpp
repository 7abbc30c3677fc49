// The time between two readings, and how well it is known.
#pragma once

#include <optional>
#include <string>

#include <whelk/rates/parse/notes.hpp>
#include <whelk/rates/rates.hpp>

namespace whelk::rates {

struct Interval {
  double seconds = 0;
  // The shortest and the longest that it can be, if it comes from stamps.
  std::optional<Bounds> bounds{};
  // Why there is no interval. Empty if there is one.
  std::string obstacle{};

  double longest() const { return bounds ? bounds->high : seconds; }
};

// From the middle of one read to the middle of the next.
Interval Between(const Notes& earlier, const Notes& later);

// A value with what is known of the time that it covers.
struct Figure {
  double value = 0;
  std::optional<double> interval{};
  std::optional<Bounds> bounds{};
};

// Growth each second. The interval must have no obstacle.
Figure PerSecond(long double growth, const Interval& interval);

// A ratio of two growths, in which the interval cancels.
Figure Share(long double part, long double whole, const Interval& interval);

// A figure over a positive constant, such as a limit.
Figure Over(const Figure& figure, double divisor);

}  // namespace whelk::rates
