#include "run.hpp"

#include <utility>

#include <fmt/format.h>

#include <whelk/bats/exec/suite_runner.hpp>
#include <whelk/bats/history/read_recorder.hpp>
#include <whelk/bats/run.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/project/cache_directory.hpp>
#include <whelk/project/save_watcher.hpp>
#include <whelk/report/run/run_tap.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

#include "run_commands.hpp"
#include "run_coverage.hpp"
#include "run_flag_table.hpp"
#include "run_flags.hpp"
#include "run_outputs.hpp"

namespace whelk {
namespace fs = std::filesystem;
namespace {

// Call this only in a handler of `error`.
void PrintError(const std::runtime_error& error, Console& console) {
  if (IsInternalError(error)) throw;
  console.Notice(fmt::format("{}\n", error.what()));
}

// The directory whose files --changed and --watch look at.
fs::path WorkTreeRoot() {
  const fs::path directory = fs::current_path();
  return FindGitRoot(directory).value_or(FindProject(directory).value_or(directory));
}

std::optional<PathSet> ChangedFiles(const RunFlags& flags) {
  if (!flags.changed_since) return std::nullopt;
  const std::optional<fs::path> root = FindGitRoot(fs::current_path());
  if (!root) {
    throw Error(fmt::format(
        "Error: --changed needs a Git repository, but {} is not in one. Use --watch instead.",
        fs::current_path().string()));
  }
  try {
    return FilesChangedSince(*root, *flags.changed_since);
  } catch (const Error& error) {
    throw Error(fmt::format("Error: --changed: {}", error.what()));
  }
}

std::string ListTests(std::span<const bats::SelectedFile> files, const fs::path& directory) {
  std::string text;
  for (const bats::SelectedFile& selected : files) {
    const std::string file = selected.file->path().lexically_proximate(directory);
    for (const bats::Test& test : selected.tests) {
      text +=
          OnOneLine(fmt::format("{}:{}  {}", file, test.line, test.title + selected.title_suffix)) +
          '\n';
    }
  }
  return text;
}

bool CountOrList(const RunFlags& flags, bats::RunRequest request, Console& console) {
  if (!flags.test_commands.empty()) {
    const std::vector<std::string> commands = SelectedCommands(flags);
    console.PrintProse(flags.count ? fmt::format("{}\n", commands.size())
                                   : Indent(Join(commands, "\n"), ""));
    return true;
  }
  RunTap errors([&](std::string_view text) { console.Notice(text); }, RunTap::Dialect::kPlain,
                false);
  request.listeners = {&errors};
  request.on_selected = [&](std::span<const bats::SelectedFile> files) {
    console.PrintProse(flags.count ? fmt::format("{}\n", bats::CountTests(files))
                                   : ListTests(files, flags.options.origin.directory));
    return false;
  };
  return bats::Run(request);
}

bool RunCommandsHere(const RunFlags& flags, std::span<RunListener* const> listeners) {
  const fs::path root = FindProject(fs::current_path()).value_or(fs::current_path());
  return RunCommands(flags, root, root, listeners);
}

bool RunOnce(const RunFlags& flags, std::optional<PathSet> changed_files, Console& console) {
  bats::RunRequest request{.options = flags.options,
                           .allow_empty = flags.allow_empty,
                           .changed_files = std::move(changed_files),
                           .repetitions = flags.repetitions,
                           .shuffle_seed = flags.shuffle_seed};
  if (!flags.as_bats) request.cache_home = CacheHome();
  request.options.advise = !flags.as_bats;
  request.options.origin.descriptors[2] = STDERR_FILENO;
  if (flags.options.jobs == 1) request.options.origin.descriptors[0] = STDIN_FILENO;
  request.on_notice = [&](const std::string& text) { console.Notice(text); };
  request.options.print_live = request.on_notice;
  if (flags.count || flags.list) return CountOrList(flags, std::move(request), console);

  // Every run in a repository records what its tests read, so that --changed can use that later.
  std::optional<bats::ReadRecorder> recorder;
  if (!flags.as_bats && flags.test_commands.empty() &&
      (flags.watch || FindGitRoot(fs::current_path()))) {
    const fs::path root = WorkTreeRoot();
    const bool with_untracked = flags.watch || flags.changed_since;
    const PathSet files = with_untracked ? EditableFiles(root) : TrackedFiles(root);
    if (!files.empty()) request.options.read_recorder = &recorder.emplace(root, files);
  }
  if (flags.shuffle_seed) {
    console.Notice(
        fmt::format("whelk: use --shuffle={} to repeat this order\n", *flags.shuffle_seed));
  }
  if (flags.options.kept_processes && std::exchange(request.options.virtual_time, false)) {
    console.Notice(
        "WW04: the tests run in real time, because a process that --keep-processes keeps would "
        "outlive its virtual clock.\n");
  }
  std::optional<RunCoverage> coverage;
  if (!flags.coverage_directory.empty() || flags.min_coverage) coverage.emplace(flags, console);
  RunOutputs outputs(flags, console);
  request.listeners = outputs.listeners();
  if (coverage) coverage->Observe(request);
  const bool succeeded =
      flags.test_commands.empty() ? bats::Run(request) : RunCommandsHere(flags, request.listeners);
  outputs.Finish();
  if (!succeeded) console.Notice(Indent(NoexecHint(), "whelk: "));
  if (coverage && InterruptSignal() == 0 && !coverage->MeasureAndWrite(console)) return false;
  return succeeded;
}

// Ends only by throwing Interrupted.
[[noreturn]] void Watch(std::span<const std::string> args, std::optional<PathSet> changed_files,
                        Console& console) {
  const fs::path root = WorkTreeRoot();
  SaveWatcher watcher(root);
  while (true) {
    // The arguments are read again, because test files and whelk.toml may have changed.
    try {
      RunOnce(ParseRunFlags(args, /*as_bats=*/false), changed_files, console);
    } catch (const std::runtime_error& error) {
      PrintError(error, console);
    }
    ThrowIfInterrupted();
    console.Notice(
        fmt::format("\nwhelk: watching {} for changes; press Ctrl-C to stop\n", root.string()));
    changed_files = watcher.Wait();
  }
}

}  // namespace

ExitCode RunBats(std::span<const std::string> args, bool as_bats, Console& console) {
  const std::string usage = RunUsage(as_bats ? "bats" : "whelk run");
  try {
    const RunFlags flags = ParseRunFlags(args, as_bats);
    if (flags.version || flags.help) {
      // Scripts read the second word of this line as the version of bats.
      const std::string version =
          fmt::format("Bats {}{}\n", bats::kVersion, as_bats ? "" : " (whelk " WHELK_VERSION ")");
      console.Print(flags.help ? usage : version);
      return ExitCode::kSuccess;
    }
    const std::optional<PathSet> changed = ChangedFiles(flags);
    if (flags.watch) Watch(args, changed, console);
    return RunOnce(flags, changed, console) ? ExitCode::kSuccess : ExitCode::kFinding;
  } catch (const UsageError& error) {
    const std::string short_usage =
        fmt::format("{}\n{}See `whelk run --help`.\n", Lines(usage).front(), error.advice());
    console.Notice(fmt::format("{}\n{}", error.what(), as_bats ? usage : short_usage));
  } catch (const std::runtime_error& error) {
    PrintError(error, console);
  }
  return ExitCode::kFinding;
}

}  // namespace whelk
