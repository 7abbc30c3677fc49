// Runs the command of `whelk sweep` once, with the user's PATH, and checks the invariants.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <whelk/process/confine/confinement.hpp>
#include <whelk/sandbox/stubs/path_mirrors.hpp>
#include <whelk/sweep/command/command_plan.hpp>
#include <whelk/sweep/command/project_copy.hpp>
#include <whelk/sweep/command/user_tools.hpp>
#include <whelk/sweep/injection/fault_injector.hpp>
#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// Each run is confined, and has a fresh copy of the project and a fresh $WHELK_ARTIFACTS.
class CommandScenario {
 public:
  // Throws what ResolvePaths throws.
  CommandScenario(CommandPlan plan, std::unique_ptr<Confinement> confinement, std::size_t workers);

  // Serves as a Scenario. The first run sets the exit status that later runs must have.
  std::vector<Violation> Run(FaultInjector& injector, std::size_t worker);

  const CommandPlan& plan() const { return plan_; }

  // Why the command runs in the original project. Nothing if the command runs in a copy.
  const std::optional<std::string>& why_no_copy() const { return copies_.why_none(); }

  // The result of the first healthy run, without its calls.
  const std::optional<RunResult>& healthy() const { return healthy_; }

 private:
  // Returns the scripts that the healthy run opened, with probes.
  Overlay ProbedScripts(CallProbes& probes) const;
  RunResult RunWithStubs(FaultInjector& injector, std::unique_ptr<UserTools>& tools,
                         const RunStubs& replacements, const ProjectCopy& copy, Command command,
                         AccessPolicy policy);
  // Makes the command run in a private root in the policy's scratch directory.
  void MoveIntoRoot(Command& command, const AccessPolicy& policy, UserTools& tools,
                    const std::vector<std::string>& missing) const;

  CommandPlan plan_;
  std::unique_ptr<Confinement> confinement_;
  TempDir mirror_directory_;
  PathMirrors mirrors_{mirror_directory_.path()};
  std::vector<std::unique_ptr<UserTools>> tools_;
  ProjectCopies copies_;
  std::optional<RunResult> healthy_;
  std::vector<std::filesystem::path> opened_by_healthy_run_;
};

}  // namespace whelk
