#include <algorithm>

#include <whelk/coverage/shell_files.hpp>
#include <whelk/process/confine/private_root.hpp>
#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/artifact_snapshot.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/command/command_invariants.hpp>
#include <whelk/sweep/command/command_scenario.hpp>
#include <whelk/sweep/masked/changed_files.hpp>
#include <whelk/syntax/call_probes.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t kLargestScript = std::uintmax_t{4} << 20;

// Whether the run may have failed only because it was confined.
bool WasDeniedWrite(const RunResult& run, const Confinement& by) {
  const char* const words =
      by.name() == "Landlock" ? ": Permission denied\n" : ": Read-only file system\n";
  return run.status != 0 && !by.name().empty() && Contains(run.err, words);
}

PrivateRoot RootOf(const AccessPolicy& policy) { return PrivateRoot(policy.scratch / "root"); }

RunResult WithAllFiles(RunResult run, const AccessPolicy& policy,
                       const std::optional<ChangedFiles>& in_project) {
  if (in_project) run.artifacts = in_project->Read();
  for (auto& [name, file] : SnapshotArtifacts(policy.scratch / "artifacts"))
    run.artifacts["$WHELK_ARTIFACTS/" + name] = std::move(file);
  run.root_files = SnapshotArtifacts(RootOf(policy).files());
  return run;
}

}  // namespace

CommandScenario::CommandScenario(CommandPlan plan, std::unique_ptr<Confinement> confinement,
                                 std::size_t workers)
    : plan_(ResolvePaths(std::move(plan))),
      confinement_(std::move(confinement)),
      tools_(std::max<std::size_t>(workers, 2)),
      copies_(plan_.project_root, tools_.size()) {
  plan_.readable.push_back(mirror_directory_.path());
  std::ranges::copy(copies_.borrowed(), std::back_inserter(plan_.readable));
}

std::vector<Violation> CommandScenario::Run(FaultInjector& injector, std::size_t worker) {
  // The second healthy run uses another copy, which reveals the words that depend on its path.
  if (!injector.fault() && healthy_) worker = 1;
  const auto& observer = injector.observer();
  const bool probed = observer && observer->probes != nullptr;
  const ProjectCopy copy =
      copies_.Restored(worker, probed ? ProbedScripts(*observer->probes) : Overlay());
  const TempDir scratch;
  AccessPolicy policy{scratch.path(), {}, plan_.readable};
  if (!copy.prefix().empty()) policy.writable.push_back(copy.prefix());
  const fs::path artifacts = policy.MakeDirectory("artifacts");
  Command command = copy.CommandFor(plan_.argv);
  command.environment["WHELK_ARTIFACTS"] = artifacts;
  const RunStubs replacements = plan_.make_stubs();
  std::optional<ChangedFiles> changed;
  if (injector.wants_outcome() && !copy.prefix().empty())
    changed.emplace(copy.Locate(plan_.project_root));
  RunResult run = RunWithStubs(injector, tools_.at(worker), replacements, copy, command, policy);
  if (const auto why = RootOf(policy).Failure()) throw Error(*why);
  if (observer) return {};
  if (injector.wants_outcome()) injector.RecordOutcome(WithAllFiles(run, policy, changed));
  run.command = '`' + ShellJoin(plan_.argv) + '`';
  if (!healthy_) {
    opened_by_healthy_run_ = copies_.OpenedFiles(worker);
    healthy_ = run;
    healthy_->calls.clear();
    healthy_->err = copy.WithOriginalPaths(run.err);
  }
  if (plan_.on_run) {
    run.artifacts = SnapshotArtifacts(artifacts);
    plan_.on_run(run, injector.fault());
  }

  std::vector<Violation> violations = CheckBuiltInInvariants(plan_, run, *healthy_, artifacts);
  if (const std::vector<std::string> lines = replacements.unanswered(); !lines.empty())
    violations.insert(violations.begin(), {"every call is answered", Join(lines, "\n")});
  // If confinement makes the healthy run fail, every fault would seem harmless.
  if (!injector.fault() && WasDeniedWrite(run, *confinement_)) {
    violations.push_back({"it works confined", "it fails after confinement denied a write"});
  }
  Environment variables{{"WHELK_ARTIFACTS", artifacts},
                        {"WHELK_FAULT", injector.fault() ? injector.fault()->id() : ""}};
  if (!plan_.root_files.empty()) variables[kRootVariable] = RootOf(policy).files();
  std::ranges::move(RunCheckCommands(plan_, run, variables, copy, *confinement_, policy),
                    std::back_inserter(violations));
  for (Violation& violation : violations) {
    violation.detail = copy.WithOriginalPaths(
        ReplaceAll(violation.detail, artifacts.native(), "$WHELK_ARTIFACTS"));
  }
  return violations;
}

Overlay CommandScenario::ProbedScripts(CallProbes& probes) const {
  const bool starts_shell = StartsScripts(fs::path(plan_.argv[0]).filename().native());
  Overlay scripts;
  for (const fs::path& file : opened_by_healthy_run_) {
    std::error_code no_file;
    const bool is_operand =
        starts_shell && plan_.argv.size() > 1 && fs::equivalent(plan_.argv[1], file, no_file);
    if (Contains(file.native(), "/.git/") || fs::file_size(file, no_file) > kLargestScript)
      continue;
    const std::string text = ReadFile(file);
    if (is_operand || IsShellFile(file) || StartsLikeShell(text, {}))
      scripts[file] = probes.Probed(file.lexically_proximate(fs::current_path()), text);
  }
  return scripts;
}

RunResult CommandScenario::RunWithStubs(FaultInjector& injector, std::unique_ptr<UserTools>& tools,
                                        const RunStubs& replacements, const ProjectCopy& copy,
                                        Command command, AccessPolicy policy) {
  if (!tools)
    tools = std::make_unique<UserTools>(ApproximateWords(plan_.argv), copy, plan_.root_files);
  for (const auto& [tool, entry] : replacements.entries) tools->Replace(tool, entry);
  StubDirectory& stubs = tools->stubs();
  stubs.SetShell(replacements.shell);
  std::string path = Lookup(command.environment, "PATH", "/usr/bin:/bin");
  const std::vector<std::string> missing = injector.MissingTools();
  for (const std::string& tool : missing) {
    // The targets of the mirrors' symlinks must stay readable.
    for (const fs::path directory : Split(path, ':'))
      policy.readable.push_back(command.directory / directory);
    path = mirrors_.Without(tool, path, command.directory);
  }
  command.environment["PATH"] = stubs.path().string() + ':' + path;
  if (!plan_.root_files.empty()) MoveIntoRoot(command, policy, *tools, missing);
  policy.writable.push_back(stubs.path());

  RunLimits limits = injector.limits().value_or(RunLimits{.deadline = std::chrono::minutes(10)});
  limits.memory = plan_.memory_limit;
  bool stubs_changed = false;
  FaultInjector::Aliases aliases{{policy.scratch / "artifacts", "$WHELK_ARTIFACTS"},
                                 {policy.scratch / "tmp", "$TMPDIR"},
                                 {policy.scratch / "home", "$HOME"},
                                 {stubs.path(), "$STUBS"}};
  // Calls are named by the project's own paths, so that a fault has one id in every copy.
  if (!copy.prefix().empty()) aliases.emplace_back(copy.prefix(), "");
  RunResult run = injector.Inject(stubs, aliases, [&] {
    VirtualClock clock(kEpoch);
    tools->RecordState();
    RunResult result = confinement_->Run(command, policy, [&](Command confined) {
      return StubbedRun(stubs, clock).RunToEnd(std::move(confined), "", limits);
    });
    std::erase_if(result.leftovers, [](const std::string& line) {
      return Contains(line, HelperPath("confine").native());
    });
    stubs_changed = tools->WasChanged();
    return result;
  });
  if (stubs_changed) tools.reset();
  return run;
}

void CommandScenario::MoveIntoRoot(Command& command, const AccessPolicy& policy, UserTools& tools,
                                   const std::vector<std::string>& missing) const {
  const PrivateRoot root = RootOf(policy);
  root.AddTree(plan_.root_files);
  RootAccess access{.stub_directories = {tools.stubs().path()},
                    .provided = tools.outside_standard_directories(),
                    .readable = {tools.stubs().path()},
                    .writable = policy.writable};
  for (const char* name : {"artifacts", "tmp"})
    access.writable.push_back(policy.MakeDirectory(name));
  for (const std::string& tool : missing) {
    access.provided.erase(tool);
    access.hidden.insert(tool);
  }
  command.argv = root.Wrap(command.argv, access);
  for (const std::string& tool : access.hidden) root.RemoveTool(tool);
}

}  // namespace whelk
