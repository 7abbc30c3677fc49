#include "executor_options.hpp"

#include <set>

#include <whelk/bats/bats_suite.hpp>
#include <whelk/config/run_settings.hpp>
#include <whelk/project/cache_directory.hpp>
#include <whelk/suite/command_suite.hpp>
#include <whelk/suite/google_test_suite.hpp>
#include <whelk/suite/test_filter.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

std::vector<std::string> ShellFlags(const bats::WorkerSettings& settings, const fs::path& root) {
  std::vector<std::string> flags = settings.shells;
  if (settings.nounset) flags.emplace_back("--nounset");
  if (!settings.prelude.empty()) flags.push_back(fs::relative(settings.prelude, root));
  return flags;
}

}  // namespace

void ExecutorOptions::Declare(CLI::App& app) {
  AddJobsOption(app, jobs);
  app.add_flag("--virtual-time", bats_settings.virtual_time,
               "Run .bats tests on the virtual clock");
  AddOption(app, "--shell", "NAME", bats_settings.shells,
            "Run .bats tests in this shell: bash, dash or busybox");
  app.add_flag("--nounset", bats_settings.nounset, "Run .bats tests with set -u");
  AddOption(app, "--prelude", "FILE", bats_settings.prelude,
            "Source this file before each .bats file");
  app.add_flag("--unconfined", unconfined,
               "Run mutants without a sandbox, with your own permissions");
  app.add_flag("--no-cache", no_cache, "Do not read or write the cache of results");
  AddOption(app, "--test-command", "COMMAND", test_commands,
            "Run this shell command as one test; may be repeated");
  app.add_option("-f,--filter", filters.matching, "Use only tests whose title matches")
      ->type_name("REGEX");
  app.add_option("--negative-filter", filters.not_matching, "Leave out tests whose title matches")
      ->type_name("REGEX");
  app.add_option("--filter-tags", filters.tags,
                 "Use only tests with these tags; repeat for alternatives")
      ->type_name("A,!B")
      ->allow_extra_args(false);
  app.add_option("TEST", tests, "A .bats file, a directory of .bats files, or a GoogleTest program")
      ->type_name("")
      ->check(RefuseEmpty);
}

std::vector<fs::path> ExecutorOptions::TestPaths(const Project& project) const {
  std::vector<fs::path> paths(tests.begin(), tests.end());
  if (paths.empty() && test_commands.empty()) {
    paths = project.Expand(project.tests, "build the tests first, or correct it");
    if (paths.empty() && project.test_commands.empty()) {
      throw Error(
          "no tests: name a .bats file or a test program, give --test-command COMMAND, or set "
          "`tests` in whelk.toml");
    }
  }
  std::set<fs::path> seen;
  std::erase_if(
      paths, [&](const fs::path& path) { return !seen.insert(fs::weakly_canonical(path)).second; });
  return paths;
}

bats::WorkerSettings ExecutorOptions::BatsSettings() const {
  const RunSettings defaults = RunSettings::Current();
  bats::WorkerSettings settings = bats_settings;
  if (settings.shells.empty()) settings.shells = defaults.shells;
  if (settings.prelude.empty()) settings.prelude = defaults.prelude;
  settings.nounset |= defaults.nounset;
  settings.virtual_time |= defaults.virtual_time;
  return settings;
}

ExecutorSetup ExecutorOptions::SetUp(const Project& project, bool generated,
                                     Console& console) const {
  ExecutorSetup setup{.project = project, .jobs = jobs};
  for (const fs::path& path : TestPaths(project)) {
    if (BatsSuite::Takes(path)) {
      // A mistake in the [run] table must not stop the other kinds of test.
      const bats::WorkerSettings settings = BatsSettings();
      setup.suites.push_back(std::make_unique<BatsSuite>(path, project.root, settings));
      setup.uses_real_time = !settings.virtual_time;
      setup.shell_flags = ShellFlags(settings, project.root);
    } else {
      setup.suites.push_back(std::make_unique<GoogleTestSuite>(path));
    }
  }
  if (setup.shell_flags.empty() && !ShellFlags(bats_settings, project.root).empty()) {
    throw Error("--shell, --nounset and --prelude apply only to .bats files, and none is given");
  }
  const bool uses_defaults = tests.empty() && test_commands.empty();
  const fs::path directory =
      uses_defaults ? "." : fs::current_path().lexically_relative(project.root);
  std::set<std::string_view> seen;
  for (const std::string& command : uses_defaults ? project.test_commands : test_commands) {
    if (!seen.insert(Trim(command)).second) continue;
    setup.suites.push_back(std::make_unique<CommandSuite>(command, directory));
    if (const auto installation = InstallationOfRunner(command, project.root)) {
      setup.project.readable.push_back(*installation);
    }
  }
  for (auto& suite : setup.suites) suite = Filtered(std::move(suite), filters);
  if (!no_cache) setup.cache_home = CacheHome();
  if (unconfined) return setup;

  setup.confinement = generated ? Confinement::Require("a generated mutant could delete your files")
                                : Confinement::Detect();
  if (setup.confinement->name().empty()) {
    console.Notice(
        "whelk: mutants cannot be confined here, so they run with your own permissions:\n" +
        Indent(setup.confinement->why_none(), "  "));
  }
  return setup;
}

}  // namespace whelk
