// Computes a node's shares of user, idle, steal and other CPU time from two readings of /proc/stat.
#pragma once

#include <whelk/rates/compute/interval.hpp>
#include <whelk/rates/compute/rate_sink.hpp>
#include <whelk/rates/parse/proc_stat.hpp>

namespace whelk::rates {

// The shares do not depend on the interval: `stamped` is only copied into the results.
void AddNodeShares(const ProcStat& earlier, const ProcStat& later, const Interval& stamped,
                   const RateSink& sink);

}  // namespace whelk::rates
