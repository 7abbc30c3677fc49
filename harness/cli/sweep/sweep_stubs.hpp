// The stubs that `whelk sweep` puts in place of real tools: --cluster and --stub.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <whelk/sweep/command/command_plan.hpp>

namespace whelk {

// Returns a function for CommandPlan::make_stubs. Each of `rules` has the arguments of whelk_stub.
// Throws an Error for a bad manifest or rule.
std::function<RunStubs()> PrepareSweepStubs(const std::vector<std::string>& manifests,
                                            const std::vector<std::string>& rules);

}  // namespace whelk
