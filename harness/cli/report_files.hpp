// Checks the files that --json, --html and --junit name, and creates a mutation run's reporters.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/mutation/multi_listener.hpp>
#include <whelk/report/console.hpp>

namespace whelk {

// An empty name means that the report is not wanted.
struct ReportFiles {
  std::string json{};
  std::string html{};
  std::string junit{};
  // Whether the terminal report shows each survivor in full.
  bool details = false;
};

// Throws an Error if a report would overwrite code, one of `inputs` or another report. Call it
// before the run starts. Empty names are ignored.
void CheckReports(const std::vector<std::string>& reports,
                  std::vector<std::filesystem::path> inputs);

// Returns the listeners of a mutation run: the terminal report, annotations and a job summary under
// GitHub Actions, and one for each of `files`, which are first checked with CheckReports.
MultiListener MutationReporters(Console& console, const ReportFiles& files,
                                std::vector<std::filesystem::path> inputs);

}  // namespace whelk
