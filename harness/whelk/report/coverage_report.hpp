// Line coverage, in the two formats that CI services and editors read.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include <whelk/coverage/coverage_counts.hpp>

namespace whelk {

std::string Lcov(std::span<const FileCoverage> files);
std::string Cobertura(std::span<const FileCoverage> files, const std::filesystem::path& root);

// "12 of 16 lines ran (75.0%)". It gives no percentage of no lines.
std::string CoverageSummary(std::span<const FileCoverage> files);

}  // namespace whelk
