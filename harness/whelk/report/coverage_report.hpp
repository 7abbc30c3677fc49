// Formats line coverage as LCOV, as Cobertura XML and as a one-line summary.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include <whelk/coverage/coverage_counts.hpp>

namespace whelk {

std::string Lcov(std::span<const FileCoverage> files);
std::string Cobertura(std::span<const FileCoverage> files, const std::filesystem::path& root);

// Returns a text such as "12 of 16 lines ran (75.0%)". There is no percentage if there are no
// lines.
std::string CoverageSummary(std::span<const FileCoverage> files);

}  // namespace whelk
