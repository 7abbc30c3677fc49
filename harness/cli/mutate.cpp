#include "mutate.hpp"

#include <set>

#include <fmt/core.h>

#include <whelk/bats/bats_suite.hpp>
#include <whelk/mutation/campaign.hpp>
#include <whelk/report/mutation_json.hpp>
#include <whelk/report/mutation_junit.hpp>
#include <whelk/report/mutation_terminal.hpp>
#include <whelk/suite/google_test_suite.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/locations.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> MutantsFiles(const MutateOptions& options, const Project& project) {
  std::vector<fs::path> files(options.mutants_files.begin(), options.mutants_files.end());
  if (files.empty()) files = project.Expand(project.mutants, "correct it, or give --mutants FILE");
  if (files.empty()) throw Error("no mutants: give --mutants FILE, or set `mutants` in whelk.toml");
  return files;
}

std::vector<fs::path> TestPaths(const MutateOptions& options, const Project& project) {
  std::vector<fs::path> paths(options.tests.begin(), options.tests.end());
  if (paths.empty()) paths = project.Expand(project.tests, "build the tests first");
  if (paths.empty())
    throw Error("no tests: name a .bats file or a test program, or set `tests` in whelk.toml");
  std::set<fs::path> seen;
  std::erase_if(
      paths, [&](const fs::path& path) { return !seen.insert(fs::weakly_canonical(path)).second; });
  return paths;
}

// Refuses, before the long part, a report that would replace an input or another report.
void CheckReports(const MutateOptions& options, std::vector<fs::path> taken) {
  for (const std::string& report : {options.json, options.junit}) {
    if (fs::is_directory(report)) throw Error(report + " is a folder; name a file for the report");
    if (report.empty() || fs::is_other(report)) continue;
    const fs::path real = fs::weakly_canonical(fs::absolute(report));
    for (const fs::path& path : taken) {
      if (fs::is_other(path) || fs::weakly_canonical(fs::absolute(path)) != real) continue;
      throw Error(fmt::format("a report would overwrite {}; name another file", report));
    }
    taken.push_back(real);
  }
}

}  // namespace

ExitCode Mutate(const MutateOptions& options, Console& console) {
  Campaign campaign{.project = Project::Current(), .jobs = options.jobs};
  const fs::path& root = campaign.project.root;
  std::vector<fs::path> inputs = MutantsFiles(options, campaign.project);
  campaign.mutants = SelectMutants(ReadMutants(inputs, root), options.only);
  if (options.list) {
    for (const NamedMutant& mutant : campaign.mutants) console.Print(mutant.name + '\n');
    return ExitCode::kSuccess;
  }

  for (const fs::path& path : TestPaths(options, campaign.project)) {
    if (BatsSuite::Takes(path)) {
      campaign.suites.push_back(std::make_unique<BatsSuite>(path, root, options.virtual_time));
    } else {
      campaign.suites.push_back(std::make_unique<GoogleTestSuite>(path));
    }
    inputs.push_back(path);
  }
  for (const NamedMutant& mutant : campaign.mutants) inputs.push_back(root / mutant.file);
  inputs.push_back(root / kProjectFile);
  CheckReports(options, std::move(inputs));

  auto& listeners = campaign.listeners;
  listeners.push_back(std::make_unique<MutationTerminal>(console));
  if (!options.json.empty()) listeners.push_back(std::make_unique<MutationJson>(options.json));
  if (!options.junit.empty()) listeners.push_back(std::make_unique<MutationJunit>(options.junit));

  const CampaignResult result = RunCampaign(campaign);
  if (result == CampaignResult::kBaselineFailed) return ExitCode::kBaselineFailed;
  return result == CampaignResult::kAllKilled ? ExitCode::kSuccess : ExitCode::kFinding;
}

}  // namespace whelk
