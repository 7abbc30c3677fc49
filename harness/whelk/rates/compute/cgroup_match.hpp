// Decides which cgroup represents a container, or a pod's network, in two cAdvisor scrapes.
#pragma once

#include <whelk/rates/compute/cgroup_pair.hpp>

namespace whelk::rates {

// Takes all rows of one owner. The rows cover several containers for a while after a restart, and
// one container has several cgroup paths when the node is itself a container.
CgroupPair MatchCgroups(RowRange earlier, RowRange later);

}  // namespace whelk::rates
