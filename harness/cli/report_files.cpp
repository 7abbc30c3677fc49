#include "report_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/report/github.hpp>
#include <whelk/report/mutation/html/mutation_html.hpp>
#include <whelk/report/mutation/job_summary.hpp>
#include <whelk/report/mutation/mutation_annotations.hpp>
#include <whelk/report/mutation/mutation_json.hpp>
#include <whelk/report/mutation/mutation_junit.hpp>
#include <whelk/report/mutation/mutation_terminal.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

namespace {

// This happens when the report's name is left out before a glob of tests.
bool HoldsCode(const fs::path& file) {
  const std::string start = ReadExcerpt(file, 16);
  return start.starts_with("#!") || start.starts_with("\177ELF") ||
         (!start.empty() && IsOneOf(file.extension().native(), ".bats .bash .sh .toml"));
}

}  // namespace

void CheckReports(const std::vector<std::string>& reports, std::vector<fs::path> inputs) {
  for (const std::string& report : reports) {
    if (fs::is_directory(report))
      throw Error(report + " is a directory; name a file for the report");
    if (report.empty() || fs::is_other(report)) continue;
    const fs::path real = fs::weakly_canonical(fs::absolute(report));
    const auto is_report = [&](const fs::path& path) {
      return !fs::is_other(path) && fs::weakly_canonical(fs::absolute(path)) == real;
    };
    if (HoldsCode(real) || std::ranges::any_of(inputs, is_report)) {
      throw Error(fmt::format("a report would overwrite {}; name another file", report));
    }
    inputs.push_back(real);
  }
}

MultiListener MutationReporters(Console& console, const ReportFiles& files,
                                std::vector<fs::path> inputs) {
  CheckReports({files.json, files.html, files.junit}, std::move(inputs));
  MultiListener listeners;
  // Annotations come before the terminal report, so that its summary ends the log.
  if (InGithubActions()) {
    listeners.Add<MutationAnnotations>(console, Lookup(CurrentEnvironment(), "GITHUB_WORKSPACE"));
  }
  const std::string summary = Lookup(CurrentEnvironment(), "GITHUB_STEP_SUMMARY");
  if (!summary.empty()) listeners.Add<MutationJobSummary>(console, summary);
  listeners.Add<MutationTerminal>(console, files.details);
  if (!files.json.empty()) listeners.Add<MutationJson>(files.json);
  if (!files.html.empty()) listeners.Add<MutationHtml>(files.html);
  if (!files.junit.empty()) listeners.Add<MutationJunit>(files.junit);
  return listeners;
}

}  // namespace whelk
