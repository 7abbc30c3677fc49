// How long the rest of a run will take.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// Goes by the pace of the mutants that tests ran for, since the others take no time.
class EtaEstimator {
 public:
  using Clock = std::chrono::steady_clock;

  void Add(const MutantResult& result, Clock::time_point now);

  // Such as "about 3m 20s left". Empty until there is a pace to go by.
  std::string TimeLeft(std::size_t mutants_left) const;

 private:
  std::optional<Clock::time_point> first_;
  Clock::duration elapsed_{};
  std::size_t tried_ = 0;
};

}  // namespace whelk
