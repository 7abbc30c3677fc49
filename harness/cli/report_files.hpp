// The reports of a mutation run, and the files that --json, --html and --junit name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/mutation/multi_listener.hpp>
#include <whelk/report/console.hpp>

namespace whelk {

// An empty name is no report.
struct ReportFiles {
  std::string json{};
  std::string html{};
  std::string junit{};
};

// Refuses, before the long part, a report that would replace code, one of `inputs` or another
// report. An empty name is no report.
void CheckReports(const std::vector<std::string>& reports,
                  std::vector<std::filesystem::path> inputs);

// The listeners of a mutation run: the terminal, annotations under GitHub Actions, and one for each
// of `files`, which first pass CheckReports.
MultiListener MutationReporters(Console& console, const ReportFiles& files,
                                std::vector<std::filesystem::path> inputs);

}  // namespace whelk
