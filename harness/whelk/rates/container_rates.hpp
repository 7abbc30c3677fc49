// The rates of containers and pods between two cAdvisor scrapes.
#pragma once

#include <whelk/rates/interval.hpp>
#include <whelk/rates/ledger.hpp>
#include <whelk/rates/scrape.hpp>

namespace whelk::rates {

// `stamped` serves for rows that have no timestamps.
void AddContainerRates(const Scrape& earlier, const Scrape& later, const Interval& stamped,
                       const Ledger& ledger);

}  // namespace whelk::rates
