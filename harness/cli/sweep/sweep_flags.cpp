#include "sweep_flags.hpp"

#include <algorithm>
#include <cerrno>

#include <whelk/support/glob.hpp>
#include <whelk/support/text.hpp>

#include "../subcommand.hpp"

namespace whelk {

void DeclareSweepFlags(CLI::App& app, SweepFlags& flags) {
  AddOption(app, "--check", "COMMAND", flags.plan.checks,
            "A shell command that must pass after each run; may be repeated");
  AddOption(app, "--cluster", "FILE", flags.manifests,
            "Answer kubectl and talosctl from this manifest; may be repeated");
  AddOption(app, "--stub", "RULE", flags.stubs,
            "Answer a tool by these arguments of whelk_stub; may be repeated");
  AddOption(app, "--tool", "GLOB", flags.tools,
            "Try only the faults of these tools; may be repeated");
  app.add_flag("--quick", flags.quick,
               "Try one call of each tool at each line, with fewer kinds of fault");
  app.add_flag("--always-fails", flags.always_fails,
               "Also make each tool fail on every call, so that retries run out");
  app.add_flag("--pairs", flags.pairs,
               "Also add a second fault in each call that a first fault newly causes");
  app.add_flag("--find-masked", flags.find_masked,
               "Report failures that the command takes for empty answers");
  AddOption(app, "--allow", "TOOL:KIND", flags.allowances,
            "Accept the findings of these faults, such as grep:hangs; may be repeated");
  app.add_flag("--allow-any-status", flags.plan.any_status,
               "Accept an exit status that differs from the healthy run's");
  app.add_flag("--allow-hang", flags.plan.may_hang, "Accept a run that never ends");
  app.add_flag("--allow-empty-directory", flags.plan.may_leave_empty_directories,
               "Accept an empty directory in $WHELK_ARTIFACTS");
  app.add_flag("--allow-unreached", flags.allow_unreached,
               "Pass even if some faults were never injected");
  AddOption(app, "--root", "DIRECTORY", flags.root,
            "Run in a private root, with these files laid over the machine's");
  AddOption(app, "--only", "ID", flags.only,
            "Try only this fault, and show its run; may be repeated");
  AddJobsOption(app, flags.jobs);
  app.add_flag("--unconfined", flags.unconfined,
               "Run the command without a sandbox, with your own permissions");
  AddOption(app, "--json", "FILE", flags.json, "Write the findings as JSON");
  app.add_option("COMMAND", flags.plan.argv, "After --, the command and its arguments")
      ->type_name("")
      ->required();
  app.footer(
      "Example: whelk sweep --check 'test -s \"$WHELK_ARTIFACTS/report.txt\"' -- ./collect.sh\n"
      "Exit status: 0 no findings, 1 findings or a fault that was never injected, 2 bad usage,\n"
      "3 an invariant is broken with no fault.");
}

FaultChoice ChosenFaults(const SweepFlags& flags, const SweepSettings& settings) {
  FaultChoice choice{.only = flags.only, .quick = flags.quick};
  const std::vector<std::string>& globs = flags.tools.empty() ? settings.tools : flags.tools;
  if (globs.empty()) return choice;
  choice.filter = [globs](const Fault& fault) {
    return std::ranges::any_of(
        globs, [&](const std::string& glob) { return GlobMatches(glob, fault.tool); });
  };
  return choice;
}

std::vector<FaultAllowance> Allowances(const SweepFlags& flags, const SweepSettings& settings) {
  std::vector<FaultAllowance> all;
  all.reserve(settings.allowances.size() + flags.allowances.size());
  for (const auto& [fault, reason, origin] : settings.allowances)
    all.push_back(FaultAllowance::Parse(fault, origin, reason));
  for (const std::string& fault : flags.allowances)
    all.push_back(FaultAllowance::Parse(fault, "--allow"));
  return all;
}

std::string ReplayCommand(const SweepFlags& flags, const Fault& fault) {
  std::vector<std::string> words{program_invocation_name, "sweep", "--only", fault.id()};
  for (const auto& [given, flag] :
       {std::pair(flags.plan.any_status, "--allow-any-status"),
        std::pair(flags.plan.may_hang, "--allow-hang"),
        std::pair(flags.plan.may_leave_empty_directories, "--allow-empty-directory"),
        std::pair(flags.allow_unreached, "--allow-unreached"),
        std::pair(flags.find_masked, "--find-masked"),
        std::pair(flags.unconfined, "--unconfined")}) {
    if (given) words.emplace_back(flag);
  }
  if (!flags.root.empty()) words.insert(words.end(), {"--root", flags.root});
  for (const std::string& file : flags.manifests) words.insert(words.end(), {"--cluster", file});
  for (const std::string& rule : flags.stubs) words.insert(words.end(), {"--stub", rule});
  for (const std::string& check : flags.plan.checks) words.insert(words.end(), {"--check", check});
  return ShellJoin(words) + " -- " + ShellJoin(flags.plan.argv);
}

std::string FlagsThatAllowHangs(const std::vector<std::string>& tools) {
  std::vector<std::string> words;
  for (const std::string& tool : tools) words.insert(words.end(), {"--allow", tool + ":hangs"});
  return ShellJoin(words);
}

}  // namespace whelk
