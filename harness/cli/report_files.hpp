// The files that --json, --html and --junit name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace whelk {

// Refuses, before the long part, a report that would replace one of `inputs` or another report.
// An empty name is no report.
void CheckReports(const std::vector<std::string>& reports,
                  std::vector<std::filesystem::path> inputs);

}  // namespace whelk
