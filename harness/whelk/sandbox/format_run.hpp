// Formats a RunResult as text for failure messages.
#pragma once

#include <string>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

// Returns printable lines that give the run's ending, calls, artifacts and output.
std::string FormatRun(const RunResult& run);

// Says why a run did not end by itself, as the detail of a sweep's finding.
std::string DescribeEndlessRun(const RunResult& run);

// Returns one line for each file, symlink and empty directory.
std::string ListArtifacts(const Artifacts& artifacts);

}  // namespace whelk
