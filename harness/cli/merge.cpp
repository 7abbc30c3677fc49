// The `whelk merge` subcommand, which combines the reports of a mutation run's shards.
#include <whelk/mutation/score.hpp>
#include <whelk/report/mutation/merge.hpp>

#include "report_files.hpp"
#include "subcommand.hpp"

namespace whelk {
namespace {

struct MergeOptions {
  std::vector<std::string> shards;
  ReportFiles reports;
};

ExitCode Merge(const MergeOptions& options, Console& console) {
  const std::vector<std::filesystem::path> shards(options.shards.begin(), options.shards.end());
  MultiListener reporters = MutationReporters(console, options.reports, shards);
  const MutationRun run = MergeReports(shards);
  run.Replay(reporters);
  Score score;
  for (const MutantResult& result : run.results) score.Add(result);
  return score.Passes(run.plan.min_score) ? ExitCode::kSuccess : ExitCode::kFinding;
}

}  // namespace

Action DeclareMerge(CLI::App& app) {
  const auto options = std::make_shared<MergeOptions>();
  AddOption(app, "--json", "FILE", options->reports.json,
            "Write a JSON report in Stryker's schema");
  AddOption(app, "--html", "FILE", options->reports.html, "Write an HTML report");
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
