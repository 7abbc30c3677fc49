// The model's CPU time calculations, shared by its cAdvisor metrics and its kubelet summary.
#pragma once

#include <algorithm>
#include <cmath>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

// The CPU time that a pod's pause container used when it started.
inline constexpr double kPauseSeconds = 0.011;

// Returns the CPU time that a container has used, capped by its limit.
inline double CpuSeconds(const Container& container, Time time) {
  const double limit = container.limit.value_or(HUGE_VAL);
  return container.cpu.Total(time, [&](double asked) { return std::min(asked, limit); });
}

// Returns the CPU time that a node has used outside its pods.
inline double DaemonSeconds(Time time) { return Rate(0.05).Total(time); }

// Returns the time at which the node last took a sample.
inline Time LastRefresh(const Node& node, Time time) {
  if (node.refresh <= Duration::zero()) return time;
  return time - ((time - kEpoch) % node.refresh + node.refresh) % node.refresh;
}

}  // namespace whelk::mocks::internal
