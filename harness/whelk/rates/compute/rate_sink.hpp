// The object through which the calculations record each rate, or the reason why it is unavailable.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include <whelk/rates/compute/interval.hpp>
#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// Labels every entry with one report, reading and subject.
struct RateSink {
  Rates& results;
  std::string report{};
  Source source = Source::kUnknown;
  std::size_t reading = 0;
  Subject subject{};

  // Returns a copy of this sink for another subject, by default on the same node.
  RateSink ForSubject(Subject other) const {
    if (other.node.empty()) other.node = subject.node;
    return {results, report, source, reading, std::move(other)};
  }

  // Reserves space in one step, because a vector needs memory for two copies while it grows.
  void Reserve(std::size_t figures) const {
    std::vector<Rate>& rates = results.rates;
    if (rates.capacity() - rates.size() >= figures) return;
    rates.reserve(std::max(rates.size() + figures, 2 * rates.capacity()));
  }

  void Add(std::string_view metric, const Figure& figure) const {
    if (!std::isfinite(figure.value) || (figure.bounds && !std::isfinite(figure.bounds->high))) {
      return AddUnavailable(metric, "the result is too large to be a number");
    }
    results.rates.push_back({std::string(metric), subject, figure.value, figure.interval,
                             figure.bounds, reading, report, source});
  }

  // An empty `metric` means all metrics of the subject.
  void AddUnavailable(std::string_view metric, std::string reason) const {
    results.unavailable.push_back(
        {std::string(metric), subject, std::move(reason), report, reading, source});
  }
};

}  // namespace whelk::rates
