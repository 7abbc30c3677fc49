// Finds the "command not found" errors in the output of a run.
#pragma once

#include <string>
#include <vector>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

// Returns each command that the run's stderr reports as not found, without duplicates.
std::vector<std::string> MissingCommands(const RunResult& run);

}  // namespace whelk
