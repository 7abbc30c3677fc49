// Converts the counts of a file's probes into counts of its lines, functions and branches.
#pragma once

#include <filesystem>

#include <whelk/coverage/coverage_counts.hpp>
#include <whelk/coverage/probed_sources.hpp>

namespace whelk {

FileCoverage CoverageOf(const std::filesystem::path& name, const ProbedSources::File& file,
                        const Trace& trace);

}  // namespace whelk
