// Computes container CPU rates and pod network rates from two cAdvisor scrapes.
#pragma once

#include <whelk/rates/compute/interval.hpp>
#include <whelk/rates/compute/rate_sink.hpp>
#include <whelk/rates/parse/scrape.hpp>

namespace whelk::rates {

// `stamped` is the interval to use for rows that have no timestamps.
void AddContainerRates(const Scrape& earlier, const Scrape& later, const Interval& stamped,
                       const RateSink& sink);

}  // namespace whelk::rates
