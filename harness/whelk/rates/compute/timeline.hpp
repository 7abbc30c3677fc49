// Pairs each reading of one node and kind with the previous one, and computes the pair's rates.
// Only the latest reading is kept in memory.
#pragma once

#include <cstddef>
#include <string_view>

#include <whelk/rates/compute/rate_sink.hpp>
#include <whelk/rates/compute/summary_rates.hpp>
#include <whelk/rates/parse/capture.hpp>

namespace whelk::rates {

class Timeline {
 public:
  Timeline(RateSink sink, const SummaryRates& summaries);

  // `number` becomes Rate::reading, and `name` identifies the reading in messages.
  void Add(Capture capture, std::size_t number, std::string_view name);

  // Records why a reading is unusable. The readings before and after it are not paired.
  void Skip(std::size_t number, std::string_view name, std::string_view reason);

  // Call this after the last reading. If there was only one, records that a rate needs two.
  void Finish() const;

 private:
  void Compare(const Capture& capture) const;

  RateSink sink_;
  const SummaryRates& summaries_;
  Capture latest_;
  std::size_t readings_ = 0;
};

}  // namespace whelk::rates
