// Turns the counts of a file's probes into those of its lines and functions.
#pragma once

#include <filesystem>

#include <whelk/mutation/probed_sources.hpp>
#include <whelk/suite/coverage.hpp>

namespace whelk {

FileCoverage CoverageOf(const std::filesystem::path& name, const ProbedSources::File& file,
                        const Trace& trace);

}  // namespace whelk
