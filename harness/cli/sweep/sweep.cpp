// The `whelk sweep` subcommand: runs the sweep, prints its report and gives the exit status.

#include <whelk/config/project.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/sandbox/format_run.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/sweep/allowances.hpp>
#include <whelk/sweep/command/command_scenario.hpp>
#include <whelk/sweep/report/sweep_report.hpp>
#include <whelk/sweep/sweep_runner.hpp>

#include "../report_files.hpp"
#include "../subcommand.hpp"
#include "sweep_flags.hpp"
#include "sweep_stubs.hpp"
#include "sweep_warnings.hpp"

namespace whelk {
namespace {

ExitCode SweepCommand(const SweepFlags& flags, Console& console) {
  const Project project = Project::Current();
  const SweepSettings settings = SweepSettings::Current();
  const std::vector<FaultAllowance> allowances = Allowances(flags, settings);
  CheckReports({flags.json}, {flags.plan.argv.begin(), flags.plan.argv.end()});
  CommandPlan plan = flags.plan;
  plan.project_root = project.root;
  plan.root_files = flags.root;
  plan.readable = project.readable;
  plan.readable.push_back(project.root);
  plan.memory_limit = project.max_memory;
  plan.make_stubs = PrepareSweepStubs(flags.manifests, flags.stubs);
  SweepOptions options{.choice = ChosenFaults(flags, settings),
                       .always_fails = flags.always_fails,
                       .find_masked = flags.find_masked,
                       .pairs = flags.pairs,
                       .jobs = flags.only.empty() ? flags.jobs : 1};
  if (!flags.only.empty()) {
    plan.on_run = [&](const RunResult& run, const std::optional<Fault>& fault) {
      if (fault) console.PrintProse(FormatRun(run) + '\n');
    };
  }
  EtaEstimator eta;
  options.on_progress = [&](const SweepResult& so_far) {
    console.Progress(ProgressLine(so_far, eta));
  };
  CommandScenario scenario(
      plan,
      flags.unconfined ? Confinement::None()
                       : Confinement::Require("a fault could make the command delete your files"),
      options.jobs);
  WarnOfLimits(scenario, flags.unconfined, console);

  SweepResult result;
  const auto report = [&] {
    const bool whole = flags.only.empty() && result.left_out == 0 && result.faults > 0 &&
                       result.tried == result.faults;
    ApplyAllowances(allowances, whole, result);
    const ReplayText replay = [&](const Fault& fault) { return ReplayCommand(flags, fault); };
    if (!flags.json.empty())
      ReplaceFile(flags.json, SweepJson(result, HealthyStatus(scenario), replay));
    console.PrintProse(Describe(result, replay, FlagsThatAllowHangs));
  };
  try {
    RunSweep(
        [&](FaultInjector& injector, std::size_t worker) { return scenario.Run(injector, worker); },
        options, result);
  } catch (const Interrupted&) {
    result.why_unlocated = "the sweep was interrupted";
    report();
    throw;
  } catch (const Error&) {
    WarnOfFailingHealthyRun(scenario, console);
    throw;
  }
  report();
  const bool incomplete = !result.unreached.empty() && !flags.allow_unreached;
  if (incomplete) {
    console.PrintProse(
        "The sweep fails, because those faults were not tested. Make the calls the same in every "
        "run, or give --allow-unreached.\n");
  }
  WarnOfFailingHealthyRun(scenario, console);
  if (!result.unhealthy.empty()) return ExitCode::kBaselineFailed;
  return result.findings.empty() && !incomplete ? ExitCode::kSuccess : ExitCode::kFinding;
}

}  // namespace

Action DeclareSweep(CLI::App& app) {
  const auto flags = std::make_shared<SweepFlags>();
  DeclareSweepFlags(app, *flags);
  return [flags](Console& console) { return SweepCommand(*flags, console); };
}

}  // namespace whelk
