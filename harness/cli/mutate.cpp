// The `whelk mutate` subcommand, which tries named and generated mutants.
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <set>

#include <whelk/mutation/diff/diff.hpp>
#include <whelk/mutation/run/mutation_runner.hpp>
#include <whelk/mutation/select/batches.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/project/cache_directory.hpp>
#include <whelk/suggest/suggester.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

#include "executor_options.hpp"
#include "report_files.hpp"
#include "review_options.hpp"
#include "subcommand.hpp"

namespace whelk {
namespace fs = std::filesystem;
namespace {

struct MutateOptions {
  std::vector<std::string> mutants_files;
  std::vector<std::string> sources;
  std::vector<std::string> functions;
  std::vector<std::string> only;
  std::vector<std::string> operators;
  BaselineRequest baseline;
  std::string diff;
  std::string shard = "1/1";
  std::string min_score;
  std::string suggest;
  ReportFiles reports;
  bool list = false;
  ExecutorOptions executor;
};

std::optional<double> MinScore(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto percent =
      ParseNumber<double>(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
  if (percent && *percent >= 0 && *percent <= 100) return percent;
  throw Error("--min-score needs a number from 0 to 100, not `" + std::string(text) + "`");
}

// The mutants files and sources in whelk.toml are used only if the command line gives neither.
SelectionRequest Request(const MutateOptions& options, const Project& project,
                         std::vector<fs::path>& inputs) {
  std::vector<fs::path> files(options.mutants_files.begin(), options.mutants_files.end());
  SelectionRequest request{.root = project.root,
                           .sources = {options.sources.begin(), options.sources.end()},
                           .only = options.only,
                           .functions = options.functions};
  request.operators = options.operators.empty()
                          ? OperatorSet(project.operators, project.operators_origin)
                          : OperatorSet(options.operators, "--operators");
  if (files.empty() && request.sources.empty()) {
    files = project.Expand(project.mutants, "correct it, or give --mutants FILE");
    request.sources = project.Expand(project.generate, "correct it, or give --generate SOURCE");
  }
  if (files.empty() && request.sources.empty()) {
    throw Error(std::string("no mutants: give --mutants FILE or --generate SOURCE, or ") +
                (FindProject(fs::current_path()) ? "set `mutants` or `generate` in whelk.toml"
                                                 : "run `whelk init` in your project's root"));
  }
  if (!files.empty()) request.named = ReadMutants(files, project.root);
  if (!options.diff.empty()) {
    const bool piped = options.diff == "-";
    const std::string name = piped ? "stdin" : options.diff;
    if (std::error_code missing; !piped && !fs::exists(name, missing)) {
      throw Error(
          fmt::format("--in-diff: there is no file {}. For a branch, run `git diff BRANCH... | "
                      "whelk mutate --in-diff -`.",
                      name));
    }
    request.changed_lines =
        ChangedLines(piped ? ReadToEnd(STDIN_FILENO, name) : ReadFile(name), name, project.root);
    if (!piped) files.emplace_back(name);
  }
  inputs.insert(inputs.end(), files.begin(), files.end());
  inputs.insert(inputs.end(), request.sources.begin(), request.sources.end());
  return request;
}

BaselineRequest BaselineOf(const MutateOptions& options, const Project& project) {
  BaselineRequest baseline = options.baseline;
  if (baseline.file.empty()) baseline.file = project.baseline;
  baseline.checkout = project.root;
  baseline.filtered = !options.diff.empty() || !options.functions.empty() || !options.only.empty();
  return baseline;
}

ExitCode Mutate(const MutateOptions& options, Console& console) {
  const Project project = Project::Current();
  std::vector<fs::path> inputs{project.root / kProjectFile};
  MutationRequest mutation{.shard = Shard::Parse(options.shard),
                           .min_score = MinScore(options.min_score)};
  SelectionRequest request = Request(options, project, inputs);
  request.warn = [&](const std::string& text) { console.Notice(Indent(text, "whelk: warning: ")); };
  mutation.candidates = SelectMutants(request);
  if (mutation.candidates.empty() && options.diff.empty()) {
    throw Error(
        "no mutants: there is no statement to break in the selected sources and functions with the "
        "selected operators");
  }
  if (options.list) {
    for (const Batch& batch : BatchesOf(mutation.candidates, mutation.shard)) {
      for (std::size_t index = batch.begin; index < batch.end; ++index) {
        console.PrintProse(mutation.candidates[index].mutant.id + '\n');
      }
    }
    return ExitCode::kSuccess;
  }

  const bool generated =
      std::ranges::any_of(mutation.candidates, &Mutant::generated, &Candidate::mutant);
  ExecutorSetup setup = options.executor.SetUp(project, generated, console);
  std::set<fs::path> mutated;
  for (const Candidate& each : mutation.candidates) mutated.insert(project.root / each.mutant.file);
  setup.sources.assign(mutated.begin(), mutated.end());
  inputs.insert(inputs.end(), mutated.begin(), mutated.end());
  std::ranges::copy(options.executor.TestPaths(project), std::back_inserter(inputs));
  const BaselineRequest baseline = BaselineOf(options, project);
  if (baseline.update && options.executor.filters != TestCriteria{}) {
    request.warn(
        "with a test filter, --update-baseline also adds the mutants that only the other tests "
        "catch");
  }
  if (!baseline.file.empty()) inputs.emplace_back(baseline.file);
  std::optional<suggest::Suggester> suggester;
  if (!options.suggest.empty()) {
    if (!generated) throw Error("--suggest works on generated mutants; give --generate SOURCE");
    suggester.emplace(options.suggest, project.root, options.executor.BatsSettings(),
                      [&](const std::string& line) { console.Progress(line); });
    mutation.examine_survivors = std::bind_front(&suggest::Suggester::Run, &*suggester);
    inputs.emplace_back(options.suggest);
  }
  MultiListener reporters = MutationReporters(console, options.reports, std::move(inputs));
  BaselineGate gate(baseline, reporters);

  const auto remember_reports = [&, cache_home = setup.cache_home] {
    RememberReports(cache_home, project.root,
                    {options.reports.json, options.reports.html, options.reports.junit});
  };
  try {
    const MutationOutcome result = RunMutation(std::move(mutation), std::move(setup), gate);
    remember_reports();
    if (result == MutationOutcome::kBaselineFailed) return ExitCode::kBaselineFailed;
    if (suggester) console.PrintProse('\n' + Printable(FormatReport(suggester->report())));
    return gate.Passes() ? ExitCode::kSuccess : ExitCode::kFinding;
  } catch (const Interrupted&) {
    remember_reports();  // Otherwise the partial reports could invalidate the cached results.
    throw;
  }
}

}  // namespace

Action DeclareMutate(CLI::App& app) {
  const auto options = std::make_shared<MutateOptions>();
  AddOption(app, "--mutants", "FILE", options->mutants_files,
            "Try the named mutants in this file; may be repeated");
  AddOption(app, "--generate", "SOURCE", options->sources,
            "Generate mutants in this file, or in a directory's shell files; may be repeated");
  AddOption(app, "--function", "NAME", options->functions,
            "Try only the mutants in this function; may be repeated");
  AddOption(app, "--only", "NAME", options->only, "Try only this mutant; may be repeated");
  AddOption(app, "--operators", "LIST", options->operators,
            "Use only these operators or sets, such as `guards` or `all,-unquote`");
  AddOption(app, "--in-diff", "FILE", options->diff,
            "Try only the mutants on lines that this diff changes");
  AddOption(app, "--shard", "K/N", options->shard,
            "Try only the Kth of N shares; see `whelk merge`");
  AddOption(app, "--min-score", "PERCENT", options->min_score,
            "Pass if at least this percentage of the generated mutants is caught");
  AddOption(app, "--suggest", "FILE", options->suggest,
            "Add tests that kill the untriggered survivors to this .bats file");
  AddReviewOptions(app, options->baseline, options->reports);
  options->executor.Declare(app);
  app.add_flag("--list", options->list, "Print the mutants' names, and run nothing");
  AddOption(app, "--json", "FILE", options->reports.json,
            "Write a JSON report in Stryker's schema");
  AddOption(app, "--html", "FILE", options->reports.html, "Write an HTML report");
  AddOption(app, "--junit", "FILE", options->reports.junit, "Write a JUnit XML report");
  app.footer(
      "Example: whelk mutate --generate lib/backup.sh --html mutants.html test/\n"
      "The nearest whelk.toml supplies the mutants and tests that are not given.\n"
      "Exit status: 0 passed, 1 a mutant was not caught, 2 bad usage or input, 3 tests fail "
      "unmutated.");
  return [options](Console& console) { return Mutate(*options, console); };
}

}  // namespace whelk
