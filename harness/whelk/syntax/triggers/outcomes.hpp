// Derives how often a condition succeeded and failed from the probes before it and after it, so
// that the condition itself is neither wrapped nor evaluated again.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <whelk/syntax/operators/site.hpp>
#include <whelk/syntax/probes.hpp>

namespace whelk {

// The runs of one probe, less those of another. A difference is never too low, but it also counts
// the times that the shell left the condition by `exit`, `return` or an error.
struct ProbeCount {
  std::size_t probe = 0;
  std::optional<std::size_t> less{};
};

struct OutcomeCounts {
  std::optional<ProbeCount> successes{};
  std::optional<ProbeCount> failures{};
};

// A count is absent if the probes cannot show it.
OutcomeCounts OutcomesOf(const operators::Site& statement, const Probes& probes);

// Returns the nearest statement around `site` that has a probe, provided that `site` is evaluated
// at most once for each run of that probe, and before any other statement in the same shell.
// Otherwise returns null.
const operators::Site* ProbedStatementOf(const operators::Site& site, const Probes& probes);

// The condition of an `if`, `elif`, `while` or `until`, or the left side of `&&` or `||`.
struct Branch {
  std::size_t offset = 0;
  ProbeCount successes{};
  ProbeCount failures{};
};

// Returns the branches whose outcomes can both be counted.
std::vector<Branch> BranchesOf(const Probes& probes);

}  // namespace whelk
