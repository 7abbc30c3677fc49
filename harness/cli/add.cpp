// The `whelk add` subcommand, which turns a diff or a generated mutant into a named mutant.
#include <unistd.h>

#include <fmt/format.h>

#include <whelk/mutation/authoring/generated_mutant_lookup.hpp>
#include <whelk/mutation/authoring/killing_tests.hpp>
#include <whelk/mutation/authoring/mutant_entry.hpp>
#include <whelk/mutation/authoring/mutant_from_edit.hpp>
#include <whelk/mutation/authoring/mutants_file_writer.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

#include "executor_options.hpp"
#include "subcommand.hpp"

namespace whelk {
namespace fs = std::filesystem;
namespace {

// The list is kept short, because every test in `killed_by` runs each time and must keep its name.
constexpr std::size_t kMostKillers = 5;

struct AddOptions {
  std::string name;
  std::string to;
  std::string from;
  std::vector<std::string> killed_by;
  ExecutorOptions executor;
};

std::string PipedDiff() {
  constexpr std::string_view kUsage =
      "break a guard and run `git diff | whelk add NAME`, or give --from ID";
  if (::isatty(STDIN_FILENO) != 0) throw Error(fmt::format("no diff is piped in; {}", kUsage));
  std::string diff = ReadToEnd(STDIN_FILENO, "the diff on standard input");
  if (Trim(diff).empty()) {
    throw Error(
        fmt::format("the diff on standard input is empty; {}. `git diff` leaves out what "
                    "is staged or untracked",
                    kUsage));
  }
  return diff;
}

// Lists the first few names, one on each line.
std::string SomeNames(std::span<const std::string> names) {
  const std::size_t shown = std::min(names.size(), kMostKillers);
  const std::string rest =
      names.size() > shown ? fmt::format("\nand {} more", names.size() - shown) : "";
  return Indent(Printable(Join(names.first(shown), "\n")) + rest, "  ");
}

// Returns an empty text if there are no tests.
std::string ListTests(std::string_view heading, const std::vector<TestCase>& tests) {
  std::vector<std::string> ids(tests.size());
  std::ranges::transform(tests, ids.begin(), &TestCase::id);
  return ids.empty() ? "" : fmt::format("{}:\n{}", heading, SomeNames(ids));
}

std::string FailingUnmutated(const KillingTests& found) {
  return ListTests("These tests fail even without the mutant", found.failing_unmutated);
}

// Returns the command line that tries the new mutant.
std::string MutateCommandLine(const AddOptions& options, const fs::path& file, bool is_default) {
  std::vector<std::string> words{"whelk", "mutate", "--only", options.name};
  if (!is_default) words.insert(words.end(), {"--mutants", file.string()});
  const bats::WorkerSettings& settings = options.executor.bats_settings;
  if (settings.virtual_time) words.emplace_back("--virtual-time");
  for (const std::string& shell : settings.shells) words.insert(words.end(), {"--shell", shell});
  if (settings.nounset) words.emplace_back("--nounset");
  if (!settings.prelude.empty()) words.insert(words.end(), {"--prelude", settings.prelude});
  words.insert(words.end(), options.executor.tests.begin(), options.executor.tests.end());
  for (const std::string& command : options.executor.test_commands) {
    words.insert(words.end(), {"--test-command", command});
  }
  return "  " + ShellJoin(words) + '\n';
}

ExitCode Add(const AddOptions& options, Console& console) {
  const Project project = Project::Current();
  const MutantsFileWriter writer(project, options.to);
  const bool generated = !options.from.empty();
  const SourceEdit source_edit =
      generated ? FindGeneratedEdit(options.from, project.root)
                : ReadSourceEdit(PipedDiff(), "stdin", project.root, writer.Files());
  auto [named, mutant] = MutantFromEdit(source_edit);
  named.name = mutant.id = options.name;
  const fs::path file = writer.FileFor(named.file);
  writer.Check(named, file);

  ExecutorSetup setup = options.executor.SetUp(project, generated, console);
  console.Progress("finding the tests that kill " + named.name);
  const KillingTests found = FindKillingTests(std::move(setup), mutant, options.killed_by);
  const std::vector<std::string> killers = KillerNames(found);
  if (killers.empty() && !found.failing_unmutated.empty()) {
    console.PrintProse(
        FailingUnmutated(found) +
        "No other test kills the mutant, so it was not added. Fix these tests and try again.\n" +
        NoexecHint());
    return ExitCode::kBaselineFailed;
  }
  named.killed_by = killers;
  named.killed_by.resize(std::min(killers.size(), kMostKillers));
  writer.Add(named, file);

  std::string report = fmt::format("Added to {}:\n\n{}\n", file.string(), FormatEntry(named));
  if (killers.size() > kMostKillers) {
    report += "These tests kill it too:\n" + SomeNames(std::span(killers).subspan(kMostKillers));
  }
  report += FailingUnmutated(found);
  report += ListTests("These tests time out with the mutant, which does not count as a kill",
                      found.timing_out);
  const bool is_default = writer.IsDefault(file);
  if (killers.empty()) {
    report += options.killed_by.empty() ? "No test kills it."
                                        : "No test kills it among those of --killed-by.";
    report += " Write one, put its name in `killed_by`, and run:\n";
  } else if (!is_default) {
    report +=
        "That file is not listed under `mutants` in whelk.toml, so pass it when you try the "
        "mutant:\n";
  }
  if (killers.empty() || !is_default) report += MutateCommandLine(options, file, is_default);
  if (source_edit.on_disk) {
    const fs::path source = (project.root / named.file).lexically_proximate(fs::current_path());
    report += fmt::format("{} is still broken: undo your change.\n", source.string());
  }
  console.PrintProse(
      Printable(report.ends_with("\n\n") ? report.substr(0, report.size() - 1) : report));
  return killers.empty() ? ExitCode::kFinding : ExitCode::kSuccess;
}

}  // namespace

Action DeclareAdd(CLI::App& app) {
  const auto options = std::make_shared<AddOptions>();
  app.add_option("NAME", options->name, "The name of the new mutant")
      ->type_name("")
      ->required()
      ->check([](const std::string& name) { return CheckMutantName(name).value_or(""); });
  AddOption(app, "--to", "FILE", options->to, "The mutants file to add it to");
  AddOption(app, "--from", "ID", options->from, "Use this generated mutant instead of a diff");
  AddOption(app, "--killed-by", "NAME", options->killed_by,
            "Try only this test, rather than all; may be repeated");
  options->executor.Declare(app);
  app.footer(
      "Example, after breaking a guard in your editor: git diff | whelk add NAME\n"
      "Exit status: 0 added and killed, 1 added but no test kills it, 2 bad usage or input,\n"
      "3 not added, since no test kills it and some fail unmutated.");
  return [options](Console& console) { return Add(*options, console); };
}

}  // namespace whelk
