// The time between two readings with its uncertainty, and the arithmetic that turns it into rates.
#pragma once

#include <optional>
#include <string>

#include <whelk/rates/parse/notes.hpp>
#include <whelk/rates/rates.hpp>

namespace whelk::rates {

struct Interval {
  double seconds = 0;
  // The shortest and longest possible duration. Set only if the interval comes from stamps.
  std::optional<Bounds> bounds{};
  // Why the interval is unknown. Empty if the interval is known.
  std::string problem{};

  double longest() const { return bounds ? bounds->high : seconds; }
};

// Returns the time from the middle of one read to the middle of the next.
Interval IntervalBetween(const Notes& earlier, const Notes& later);

// A computed value, with the interval that it covers and its bounds, where those are known.
struct Figure {
  double value = 0;
  std::optional<double> interval{};
  std::optional<Bounds> bounds{};
};

// Returns the growth per second. The interval must be known.
Figure PerSecond(long double growth, const Interval& interval);

// Returns the ratio of two growths over the same interval. The interval may be unknown.
Figure RatioOf(long double part, long double whole, const Interval& interval);

// Divides a figure and its bounds by a positive constant, such as a limit.
Figure DividedBy(const Figure& figure, double divisor);

}  // namespace whelk::rates
