#include <fmt/format.h>

#include <whelk/sandbox/artifact_snapshot.hpp>
#include <whelk/sandbox/format_run.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/command/command_invariants.hpp>
#include <whelk/sweep/report/finding_groups.hpp>

namespace whelk {

std::vector<Violation> CheckBuiltInInvariants(const CommandPlan& plan, const RunResult& run,
                                              const RunResult& healthy,
                                              const std::filesystem::path& artifacts) {
  if (run.ending != RunResult::Ending::kExited) {
    if (plan.may_hang && healthy.ending == RunResult::Ending::kExited) return {};
    return {{kEndsInvariant, DescribeEndlessRun(run)}};
  }
  std::vector<Violation> violations;
  if (!plan.any_status && run.status != healthy.status) {
    violations.push_back(
        {kStatusInvariant, fmt::format("{}it exits {}, not {}", Indent(LastLines(run.err, 3), ""),
                                       run.status, healthy.status)});
  }
  if (const auto empty = EmptyDirectories(SnapshotArtifacts(artifacts, FileContent::kSkip));
      !plan.may_leave_empty_directories && !empty.empty()) {
    violations.push_back(
        {kEmptyDirectoryInvariant, Indent(Join(empty, "\n"), "$WHELK_ARTIFACTS/")});
  }
  return violations;
}

std::vector<Violation> RunCheckCommands(const CommandPlan& plan, const RunResult& run,
                                        const Environment& variables, const ProjectCopy& copy,
                                        const Confinement& confinement, AccessPolicy policy) {
  if (run.ending != RunResult::Ending::kExited || plan.checks.empty()) return {};
  const TempDir log;
  WriteFile(log.path() / "log", run.out + run.err);
  policy.writable.push_back(log.path());
  std::vector<Violation> violations;
  for (const std::string& check : plan.checks) {
    Command command = copy.CommandFor({"/bin/sh", "-c", check});
    for (const auto& [name, value] : variables) command.environment[name] = value;
    command.environment["WHELK_LOG"] = log.path() / "log";
    command.environment["WHELK_STATUS"] = std::to_string(run.status);
    const Execution checked = confinement.Execute(
        command, policy,
        {.time_limit = std::chrono::minutes(1), .memory_limit = plan.memory_limit});
    if (checked.status.code == 0) continue;
    violations.push_back(
        {"--check " + ShellQuote(check),
         Indent(checked.out + checked.err, "") +
             (checked.timed_out ? "the check was still running after a minute"
                                : fmt::format("the check exits {} after the script exits {}",
                                              checked.status.code, run.status))});
  }
  return violations;
}

}  // namespace whelk
