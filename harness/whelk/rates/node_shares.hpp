// Where a node's CPU time went between two readings of /proc/stat.
#pragma once

#include <whelk/rates/interval.hpp>
#include <whelk/rates/ledger.hpp>
#include <whelk/rates/proc_stat.hpp>

namespace whelk::rates {

// The shares need no interval: `stamped` is only passed on.
void AddNodeShares(const ProcStat& earlier, const ProcStat& later, const Interval& stamped,
                   const Ledger& ledger);

}  // namespace whelk::rates
