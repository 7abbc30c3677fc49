// Estimates how long the rest of a mutation run will take, for the progress line.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// Uses the rate of the mutants for which tests ran, because the other mutants take no time.
class EtaEstimator {
 public:
  using Clock = std::chrono::steady_clock;

  void Add(const MutantResult& result, Clock::time_point now);

  // Returns a text such as "about 3m 20s left", or an empty text while there is too little data.
  std::string TimeLeft(std::size_t mutants_left) const;

 private:
  std::optional<Clock::time_point> first_;
  Clock::duration elapsed_{};
  std::size_t tried_ = 0;
};

}  // namespace whelk
