// The `whelk merge` subcommand, which combines the reports of a mutation run's shards.
#include <whelk/config/project.hpp>
#include <whelk/report/mutation/merge.hpp>

#include "report_files.hpp"
#include "review_options.hpp"
#include "subcommand.hpp"

namespace whelk {
namespace {

struct MergeOptions {
  std::vector<std::string> shards;
  ReportFiles reports;
  BaselineRequest baseline;
};

ExitCode Merge(const MergeOptions& options, Console& console) {
  const std::vector<std::filesystem::path> shards(options.shards.begin(), options.shards.end());
  BaselineRequest baseline = options.baseline;
  if (baseline.update || !baseline.file.empty()) {
    const Project project = Project::Current();
    if (baseline.file.empty()) baseline.file = project.baseline;
    baseline.checkout = project.root;
  }
  std::vector<std::filesystem::path> inputs = shards;
  if (!baseline.file.empty()) inputs.emplace_back(baseline.file);
  MultiListener reporters = MutationReporters(console, options.reports, std::move(inputs));
  BaselineGate gate(std::move(baseline), reporters);
  MergeReports(shards).Replay(gate);
  return gate.Passes() ? ExitCode::kSuccess : ExitCode::kFinding;
}

}  // namespace

Action DeclareMerge(CLI::App& app) {
  const auto options = std::make_shared<MergeOptions>();
  AddOption(app, "--json", "FILE", options->reports.json,
            "Write a JSON report in Stryker's schema");
  AddOption(app, "--html", "FILE", options->reports.html, "Write an HTML report");
  AddReviewOptions(app, options->baseline, options->reports);
  app.add_option("REPORT", options->shards, "The `whelk mutate --json` report of every shard")
      ->type_name("")
      ->required()
      ->check(RefuseEmpty);
  app.footer(
      "The report and the exit status are those of one unsharded run.\n"
      "Example: whelk merge --html mutants.html shard-*.json\n"
      "Exit status: 0 the run passes, 1 it fails, 2 a shard is missing, repeated or from another "
      "run.");
  return [options](Console& console) { return Merge(*options, console); };
}

}  // namespace whelk
