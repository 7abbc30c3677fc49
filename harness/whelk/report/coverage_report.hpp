// Formats line and branch coverage as LCOV, as Cobertura XML and as a summary.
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

// Returns a line such as "3 of 4 branches were taken (75.0%)", or "" if there is no branch.
std::string BranchSummary(std::span<const FileCoverage> files);

// Returns a line that says why less than `minimum` percent of the lines ran, or "" if enough did.
std::string CoverageShortfall(std::span<const FileCoverage> files, double minimum);

}  // namespace whelk
