#include "executor_options.hpp"

#include <set>

#include <whelk/bats/bats_suite.hpp>
#include <whelk/project/cache_directory.hpp>
#include <whelk/suite/google_test_suite.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

void ExecutorOptions::Declare(CLI::App& app) {
  AddJobsOption(app, jobs);
  app.add_flag("--virtual-time", bats_settings.virtual_time,
               "Run .bats tests on the virtual clock");
  app.add_option("--shell", bats_settings.shells,
                 "Run .bats tests in this shell: bash, dash or busybox")
      ->type_name("NAME")
      ->allow_extra_args(false);
  app.add_flag("--nounset", bats_settings.nounset, "Run .bats tests with set -u");
  app.add_option("--prelude", bats_settings.prelude, "Source this file before each .bats file")
      ->type_name("FILE")
      ->check(RefuseEmpty);
  app.add_flag("--unconfined", unconfined,
               "Run mutants without a sandbox, with your own permissions");
  app.add_flag("--no-cache", no_cache, "Do not read or write the cache of results");
  app.add_option("TEST", tests, "A .bats file, a directory of .bats files, or a GoogleTest program")
      ->type_name("")
      ->check(RefuseEmpty);
}

std::vector<fs::path> ExecutorOptions::TestPaths(const Project& project) const {
  std::vector<fs::path> paths(tests.begin(), tests.end());
  if (paths.empty()) paths = project.Expand(project.tests, "build the tests first, or correct it");
  if (paths.empty()) {
    throw Error("no tests: name a .bats file or a test program, or set `tests` in whelk.toml");
  }
  std::set<fs::path> seen;
  std::erase_if(
      paths, [&](const fs::path& path) { return !seen.insert(fs::weakly_canonical(path)).second; });
  return paths;
}

ExecutorSetup ExecutorOptions::SetUp(const Project& project, bool generated,
                                     Console& console) const {
  ExecutorSetup setup{.project = project, .jobs = jobs};
  for (const fs::path& path : TestPaths(project)) {
    if (BatsSuite::Takes(path)) {
      setup.suites.push_back(std::make_unique<BatsSuite>(path, project.root, bats_settings));
      setup.uses_real_time = !bats_settings.virtual_time;
    } else {
      setup.suites.push_back(std::make_unique<GoogleTestSuite>(path));
    }
  }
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
