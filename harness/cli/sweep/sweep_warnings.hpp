// Warns when `whelk sweep` may cover less than the user expects.
#pragma once

#include <optional>

#include <whelk/report/console.hpp>
#include <whelk/sweep/command/command_scenario.hpp>

namespace whelk {

// Warns of a project that is not copied, and of scripts that bypass the stubs.
void WarnOfLimits(const CommandScenario& scenario, bool unconfined, Console& console);

// Returns the exit status of the healthy run, if that run has exited.
std::optional<int> HealthyStatus(const CommandScenario& scenario);

// A command that stops early never makes the calls whose faults matter.
void WarnOfFailingHealthyRun(const CommandScenario& scenario, Console& console);

}  // namespace whelk
