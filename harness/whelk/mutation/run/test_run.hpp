// The result of running tests in a copy of the project, and the settings of such runs.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <vector>

#include <whelk/config/project.hpp>
#include <whelk/coverage/probed_sources.hpp>
#include <whelk/project/workspace.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

struct ExecutorSetup {
  Project project{};
  std::vector<std::unique_ptr<Suite>> suites{};
  std::unique_ptr<Confinement> confinement = Confinement::None();
  // Empty for no cache.
  std::filesystem::path cache_home{};
  std::size_t jobs = 1;
  // The files that will be mutated, as absolute paths.
  std::vector<std::filesystem::path> sources{};
  // The unmutated text of files that are mutated on disk.
  Overlay originals{};
  // The shells, prelude and `set -u` of the .bats tests, in the same words on any machine.
  std::vector<std::string> shell_flags{};
  // Whether there are .bats tests that are not on the virtual clock.
  bool uses_real_time = false;
};

// Whether other workers may run tests at the same time.
enum class Concurrency { kShared, kExclusive };

struct TestRun : TestResult {
  // Why the outcome says nothing about the mutant.
  enum class Doubt {
    kNone,
    kFlakyTest,     // The test also fails with no mutant applied.
    kMixedResults,  // The test both passed and failed with the mutant applied.
  };

  Doubt doubt = Doubt::kNone;
  bool cached = false;
  // Set only by a run with probes.
  Trace trace{};
  // The files that the run opened. A cached run does not have them.
  TreeUse use{};
};

}  // namespace whelk
