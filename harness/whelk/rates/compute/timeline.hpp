// Pairs each reading of one node and kind with the one before, which is all that it holds.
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

  // `number` is as Rate::reading, and `name` says in a reason which reading is meant.
  void Add(Capture capture, std::size_t number, std::string_view name);

  // Files a reason why a reading is of no use. Its neighbours are not paired across it.
  void Skip(std::size_t number, std::string_view name, std::string_view reason);

  // Says so if there was only one reading.
  void Finish() const;

 private:
  void Compare(const Capture& capture) const;

  RateSink sink_;
  const SummaryRates& summaries_;
  Capture latest_;
  std::size_t readings_ = 0;
};

}  // namespace whelk::rates
