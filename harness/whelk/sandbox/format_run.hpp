// A run in words.
#pragma once

#include <string>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

// Printable lines: its ending, calls, artifacts and streams.
std::string FormatRun(const RunResult& run);

// A line for each file, link and empty folder.
std::string ListArtifacts(const Artifacts& artifacts);

}  // namespace whelk
