// Where a node's CPU time went between two readings of /proc/stat.
#pragma once

#include <whelk/rates/compute/interval.hpp>
#include <whelk/rates/compute/rate_sink.hpp>
#include <whelk/rates/parse/proc_stat.hpp>

namespace whelk::rates {

// The shares need no interval: `stamped` is only passed on.
void AddNodeShares(const ProcStat& earlier, const ProcStat& later, const Interval& stamped,
                   const RateSink& sink);

}  // namespace whelk::rates
