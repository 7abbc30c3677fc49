// whelk sweep
#include <cerrno>

#include <fmt/format.h>

#include <whelk/config/project.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/sandbox/account.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/command_scenario.hpp>
#include <whelk/sweep/sweep_report.hpp>
#include <whelk/sweep/sweeper.hpp>

#include "report_files.hpp"
#include "subcommand.hpp"

namespace whelk {
namespace {

struct SweepFlags {
  CommandPlan plan;
  std::vector<std::string> only;
  std::string json;
  std::size_t jobs = AvailableProcessors();
  bool unconfined = false;
};

std::string ReplayCommand(const SweepFlags& flags, const Fault& fault) {
  std::vector<std::string> words{program_invocation_name, "sweep", "--only", fault.id()};
  for (const auto& [given, flag] :
       {std::pair(flags.plan.any_status, "--allow-any-status"),
        std::pair(flags.plan.may_hang, "--allow-hang"),
        std::pair(flags.plan.may_leave_empty_folders, "--allow-empty-directory"),
        std::pair(flags.unconfined, "--unconfined")}) {
    if (given) words.emplace_back(flag);
  }
  for (const std::string& check : flags.plan.checks) words.insert(words.end(), {"--check", check});
  return ShellJoin(words) + " -- " + ShellJoin(flags.plan.argv);
}

ExitCode SweepCommand(const SweepFlags& flags, Console& console) {
  const Project project = Project::Current();
  CheckReports({flags.json}, {flags.plan.argv.begin(), flags.plan.argv.end()});
  CommandPlan plan = flags.plan;
  plan.readable = project.readable;
  plan.readable.push_back(project.root);
  plan.memory_limit = project.max_memory;
  SweepOptions options{.only = flags.only, .jobs = flags.only.empty() ? flags.jobs : 1};
  if (!flags.only.empty()) {
    plan.on_run = [&](const RunResult& run, const std::optional<Fault>& fault) {
      if (fault) console.PrintProse(Account(run) + '\n');
    };
  }
  options.on_progress = [&](const SweepResult& so_far) {
    console.Progress(fmt::format("{}/{} faults tried", so_far.tried, so_far.faults));
  };
  CommandScenario scenario(
      plan,
      flags.unconfined ? Confinement::None()
                       : Confinement::Require("a fault could make the command delete your files"),
      options.jobs);
  for (const std::string& script : scenario.ScriptsThatGoRoundPath()) {
    console.Notice(
        "whelk: " + script +
        " puts its own folders first on PATH; the tools that it finds there get no faults\n");
  }

  SweepResult result;
  const auto report = [&] {
    const ReplayText replay = [&](const Fault& fault) { return ReplayCommand(flags, fault); };
    if (!flags.json.empty()) ReplaceFile(flags.json, SweepJson(result, replay));
    console.PrintProse(Describe(result, replay));
  };
  // A run that went wrong from the start explains whatever comes of it.
  const auto mention_status = [&] {
    const std::optional<RunResult>& healthy = scenario.healthy();
    if (!healthy || healthy->status == 0 || healthy->ending != RunResult::Ending::kExited) return;
    console.PrintProse(
        Printable(fmt::format("With no fault it exits {}. Here it has no input, finds stand-ins "
                              "for the tools on PATH,\n"
                              "and can write only in $WHELK_ARTIFACTS and $TMPDIR.\n{}",
                              healthy->status, Indent(LastLines(healthy->err, 5), "  ")) +
                  NoexecHint()));
  };
  try {
    RunSweep([&](Saboteur& saboteur, std::size_t worker) { return scenario.Run(saboteur, worker); },
             options, result);
  } catch (const Interrupted&) {
    report();
    throw;
  } catch (const Error&) {
    mention_status();
    throw;
  }
  report();
  mention_status();
  if (!result.unhealthy.empty()) return ExitCode::kBaselineFailed;
  return result.findings.empty() ? ExitCode::kSuccess : ExitCode::kFinding;
}

}  // namespace

Action DeclareSweep(CLI::App& app) {
  const auto flags = std::make_shared<SweepFlags>();
  AddOption(app, "--check", "COMMAND", flags->plan.checks,
            "A shell command that must pass after each run; may be repeated");
  app.add_flag("--allow-any-status", flags->plan.any_status,
               "It need not exit as the healthy run did");
  app.add_flag("--allow-hang", flags->plan.may_hang, "It need not end");
  app.add_flag("--allow-empty-directory", flags->plan.may_leave_empty_folders,
               "It may leave one in $WHELK_ARTIFACTS");
  AddOption(app, "--only", "ID", flags->only,
            "Try only this fault, and show its run; may be repeated");
  AddJobsOption(app, flags->jobs);
  app.add_flag("--unconfined", flags->unconfined, "Let each run do whatever you can");
  AddOption(app, "--json", "FILE", flags->json, "Write the findings as JSON");
  app.add_option("COMMAND", flags->plan.argv, "After --, the command and its arguments")
      ->type_name("")
      ->required();
  app.footer(
      "Example: whelk sweep --check 'test -s \"$WHELK_ARTIFACTS/report.txt\"' -- ./collect.sh\n"
      "Exit status: 0 no finding, 1 some, 2 bad usage, 3 an invariant is broken with no fault.");
  return [flags](Console& console) { return SweepCommand(*flags, console); };
}

}  // namespace whelk
