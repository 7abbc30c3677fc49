#include "report_files.hpp"

#include <fmt/core.h>

#include <whelk/process/command.hpp>
#include <whelk/report/github.hpp>
#include <whelk/report/mutation_annotations.hpp>
#include <whelk/report/mutation_html.hpp>
#include <whelk/report/mutation_json.hpp>
#include <whelk/report/mutation_junit.hpp>
#include <whelk/report/mutation_terminal.hpp>
#include <whelk/support/error.hpp>

namespace whelk {
namespace fs = std::filesystem;

void CheckReports(const std::vector<std::string>& reports, std::vector<fs::path> inputs) {
  for (const std::string& report : reports) {
    if (fs::is_directory(report)) throw Error(report + " is a folder; name a file for the report");
    if (report.empty() || fs::is_other(report)) continue;
    const fs::path real = fs::weakly_canonical(fs::absolute(report));
    for (const fs::path& path : inputs) {
      if (fs::is_other(path) || fs::weakly_canonical(fs::absolute(path)) != real) continue;
      throw Error(fmt::format("a report would overwrite {}; name another file", report));
    }
    inputs.push_back(real);
  }
}

std::vector<std::unique_ptr<MutationListener>> MutationReporters(Console& console,
                                                                 const ReportFiles& files,
                                                                 std::vector<fs::path> inputs) {
  CheckReports({files.json, files.html, files.junit}, std::move(inputs));
  std::vector<std::unique_ptr<MutationListener>> listeners;
  const bool on_github = InGithubActions();
  // Before the terminal, whose summary is to end the log.
  if (on_github) {
    listeners.push_back(std::make_unique<MutationAnnotations>(
        console, Lookup(CurrentEnvironment(), "GITHUB_WORKSPACE")));
  }
  listeners.push_back(std::make_unique<MutationTerminal>(console, on_github));
  if (!files.json.empty()) listeners.push_back(std::make_unique<MutationJson>(files.json));
  if (!files.html.empty()) listeners.push_back(std::make_unique<MutationHtml>(files.html));
  if (!files.junit.empty()) listeners.push_back(std::make_unique<MutationJunit>(files.junit));
  return listeners;
}

}  // namespace whelk
