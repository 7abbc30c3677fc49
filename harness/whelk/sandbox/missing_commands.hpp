// Reads a shell's complaints about commands that are not on PATH.
#pragma once

#include <string>
#include <vector>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

// The commands that the run's stderr names as not found, each once.
std::vector<std::string> MissingCommands(const RunResult& run);

}  // namespace whelk
