// Checks one run of a swept command against the built-in invariants and the --check commands.
#pragma once

#include <filesystem>
#include <vector>

#include <whelk/process/confine/confinement.hpp>
#include <whelk/sweep/command/command_plan.hpp>
#include <whelk/sweep/command/project_copy.hpp>
#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// `artifacts` is the run's $WHELK_ARTIFACTS.
std::vector<Violation> CheckBuiltInInvariants(const CommandPlan& plan, const RunResult& run,
                                              const RunResult& healthy,
                                              const std::filesystem::path& artifacts);

// Runs each check in the run's copy and under its policy, with `variables`, $WHELK_LOG and
// $WHELK_STATUS. A run that did not exit is not checked.
std::vector<Violation> RunCheckCommands(const CommandPlan& plan, const RunResult& run,
                                        const Environment& variables, const ProjectCopy& copy,
                                        const Confinement& confinement, AccessPolicy policy);

}  // namespace whelk
