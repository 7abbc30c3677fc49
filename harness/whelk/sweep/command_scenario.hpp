// A command line as the scenario of a sweep, with the user's own PATH.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <whelk/process/confine/confinement.hpp>
#include <whelk/sandbox/stubs/path_mirrors.hpp>
#include <whelk/sweep/fault_injector.hpp>
#include <whelk/sweep/project_copy.hpp>
#include <whelk/sweep/sweep_result.hpp>
#include <whelk/sweep/user_tools.hpp>

namespace whelk {

struct CommandPlan {
  std::vector<std::string> argv{};
  // Absolute and free of symlinks. The working directory lies within it.
  std::filesystem::path project_root{};
  // Shell commands that must succeed after each run.
  std::vector<std::string> checks{};
  bool any_status = false;
  bool may_hang = false;
  bool may_leave_empty_directories = false;
  // Beside the working directory, and the files that the command names.
  std::vector<std::filesystem::path> readable{};
  std::size_t memory_limit = 0;
  // If set, it sees each run with its artifacts, on the thread that ran it.
  std::function<void(const RunResult&, const std::optional<Fault>&)> on_run{};
};

// Each run is confined, and has a fresh copy of the project and a fresh $WHELK_ARTIFACTS.
class CommandScenario {
 public:
  // Throws an Error if there is no such command.
  CommandScenario(CommandPlan plan, std::unique_ptr<Confinement> confinement, std::size_t workers);

  // A Scenario. The first run sets the status that the others must have.
  std::vector<Violation> Run(FaultInjector& injector, std::size_t worker);

  // Those that the command names and that put a folder ahead of the stubs on PATH.
  std::vector<std::string> ScriptsThatBypassStubs() const;

  // Why the command runs in the project itself. Empty if it runs in a copy.
  const std::optional<std::string>& why_no_copy() const { return copies_.why_none(); }

  // Without its calls.
  const std::optional<RunResult>& healthy() const { return healthy_; }

 private:
  RunResult RunWithStubs(FaultInjector& injector, std::unique_ptr<UserTools>& tools,
                         const ProjectCopy& copy, Command command, AccessPolicy policy);
  std::vector<Violation> RunChecks(const RunResult& run, const std::optional<Fault>& fault,
                                   const ProjectCopy& copy, AccessPolicy policy) const;
  std::vector<Violation> CheckInvariants(const RunResult& run,
                                         const std::filesystem::path& artifacts) const;

  CommandPlan plan_;
  std::unique_ptr<Confinement> confinement_;
  TempDir mirror_directory_;
  PathMirrors mirrors_{mirror_directory_.path()};
  std::vector<std::unique_ptr<UserTools>> tools_;
  ProjectCopies copies_;
  std::optional<RunResult> healthy_;
};

}  // namespace whelk
