// whelk mutate
#include <set>

#include <fmt/core.h>

#include <whelk/bats/bats_suite.hpp>
#include <whelk/mutation/campaign.hpp>
#include <whelk/report/mutation_json.hpp>
#include <whelk/report/mutation_junit.hpp>
#include <whelk/report/mutation_terminal.hpp>
#include <whelk/suite/google_test_suite.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

#include "report_files.hpp"
#include "subcommand.hpp"

namespace whelk {
namespace fs = std::filesystem;
namespace {
struct MutateOptions {
  std::vector<std::string> mutants_files;
  std::vector<std::string> only;
  std::vector<std::string> tests;
  std::string json;
  std::string junit;
  std::size_t jobs = AvailableProcessors();
  bool list = false;
  bool virtual_time = false;
};

std::string RefuseAllButCount(const std::string& value) {
  const bool count = !value.starts_with('0') && ParseNumber<std::size_t>(value);
  return count ? "" : "needs a whole number from 1 up, not `" + value + "`";
}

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
  CheckReports({options.json, options.junit}, std::move(inputs));

  auto& listeners = campaign.listeners;
  listeners.push_back(std::make_unique<MutationTerminal>(console));
  if (!options.json.empty()) listeners.push_back(std::make_unique<MutationJson>(options.json));
  if (!options.junit.empty()) listeners.push_back(std::make_unique<MutationJunit>(options.junit));

  const CampaignResult result = RunCampaign(campaign);
  if (result == CampaignResult::kBaselineFailed) return ExitCode::kBaselineFailed;
  return result == CampaignResult::kAllKilled ? ExitCode::kSuccess : ExitCode::kFinding;
}

}  // namespace

Action DeclareMutate(CLI::App& app) {
  const auto kept = std::make_shared<MutateOptions>();
  MutateOptions& options = *kept;
  AddOption(app, "--mutants", "FILE", options.mutants_files, "A mutants file; may be repeated");
  AddOption(app, "--only", "NAME", options.only, "Try only this mutant; may be repeated");
  AddOption(app, "-j", "N", options.jobs, "Tests to run at once; by default, one a processor")
      ->check(RefuseAllButCount);
  app.add_flag("--virtual-time", options.virtual_time, "Run .bats tests on the virtual clock");
  app.add_flag("--list", options.list, "Print the mutants' names, and run nothing");
  AddOption(app, "--json", "FILE", options.json, "Write a report in Stryker's schema");
  AddOption(app, "--junit", "FILE", options.junit, "Write a JUnit XML report");
  app.add_option("TEST", options.tests, "A .bats file, a folder of them, or a GoogleTest program")
      ->type_name("")
      ->check(RefuseEmpty);
  app.footer(
      "The nearest whelk.toml supplies the mutants files and tests that are not given.\n"
      "Exit status: 0 all killed, 1 some not, 2 bad usage or input, 3 tests fail unmutated.");
  return [kept](Console& console) { return Mutate(*kept, console); };
}

}  // namespace whelk
