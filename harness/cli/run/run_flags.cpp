#include "run_flags.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>

#include <whelk/bats/end_to_end/kept_processes.hpp>
#include <whelk/config/run_settings.hpp>
#include <whelk/support/text.hpp>

#include "run_flag_table.hpp"

namespace whelk {
namespace fs = std::filesystem;
namespace {

// Fills in what the command line did not set. Jobs are 0 if it did not set them.
void ApplySettings(const RunSettings& settings, RunFlags& flags) {
  bats::Options& options = flags.options;
  if (flags.paths.empty()) {
    const auto tests = Project{.root = settings.root}.Expand(
        settings.tests, "correct it, or name the tests to run");
    flags.paths.assign(tests.begin(), tests.end());
  }
  if (options.jobs == 0) options.jobs = settings.jobs.value_or(1);
  if (options.shells.empty()) options.shells = settings.shells;
  if (options.prelude.empty()) options.prelude = settings.prelude;
  flags.recursive |= settings.recursive;
  options.nounset |= settings.nounset;
  options.virtual_time |= settings.virtual_time;
  options.strict |= settings.strict;
  options.live |= settings.live;
  if (settings.keep_processes) options.kept_processes = std::make_shared<bats::KeptProcesses>();
  if (options.on_failure.empty()) {
    options.on_failure = settings.on_failure;
    options.on_failure_directory = settings.root;
  }
}

void CheckTestCommands(const RunFlags& flags) {
  std::string other;
  if (!flags.rerun_flags.empty()) other = flags.rerun_flags.front();
  if (!flags.options.filters.status.empty()) other = "--filter-status";
  if (!flags.options.gather_outputs_in.empty()) other = "--gather-test-outputs-in";
  if (flags.changed_since) other = "--changed";
  if (flags.update_snapshots) other = "--update-snapshots; set WHELK_UPDATE_SNAPSHOTS=1 instead";
  if (flags.watch) other = "--watch";
  if (flags.repetitions > 1) other = "--repeat";
  if (flags.shuffle_seed) other = "--shuffle";
  if (!flags.paths.empty()) other = "the path " + flags.paths.front();
  if (!other.empty()) throw Error("Error: --test-command cannot be combined with " + other);
  if (std::ranges::any_of(flags.test_commands, &std::string_view::empty, Trim)) {
    throw Error("Error: --test-command needs a command, but its value is empty");
  }
}

void CheckFormatter(const std::string& formatter, std::string_view role) {
  if (formatter.starts_with('/')) {
    if (!fs::is_regular_file(formatter))
      throw Error(fmt::format("ERROR: Formatter '{}' is not readable!", formatter));
    if (::access(formatter.c_str(), X_OK) != 0)
      throw Error(fmt::format("ERROR: Formatter '{}' is not executable!", formatter));
  } else if (!IsOneOf(formatter, "pretty junit tap tap13 cat")) {
    throw Error(fmt::format("Unknown {} '{}', valid options are pretty, junit, tap, tap13", role,
                            formatter));
  }
}

void ResolveStyles(Environment& environment) {
  const std::string format = Lookup(environment, "BATS_LINE_REFERENCE_FORMAT", "comma_line");
  if (!IsOneOf(format, "comma_line colon uri custom")) {
    throw UsageError(fmt::format(
        "Error: Invalid BATS_LINE_REFERENCE_FORMAT '{}' (e.g. via --line-reference-format)",
        format));
  }
  const std::string style =
      environment.contains("BATS_CODE_QUOTE_STYLE") ? environment["BATS_CODE_QUOTE_STYLE"] : "`'";
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  if (std::ranges::count_if(style, starts_character) == 2) {
    const auto second = std::find_if(style.begin() + 1, style.end(), starts_character);
    environment["BATS_BEGIN_CODE_QUOTE"].assign(style.begin(), second);
    environment["BATS_END_CODE_QUOTE"].assign(second, style.end());
  } else if (style != "custom") {
    throw Error("ERROR: Unknown BATS_CODE_QUOTE_STYLE: " + style);
  } else if (!environment.contains("BATS_BEGIN_CODE_QUOTE") ||
             !environment.contains("BATS_END_CODE_QUOTE")) {
    throw Error(
        "ERROR: BATS_CODE_QUOTE_STYLE=custom requires BATS_BEGIN_CODE_QUOTE and "
        "BATS_END_CODE_QUOTE to be set");
  }
}

void CheckDirectories(const RunFlags& flags) {
  if (!flags.report_formatter.empty() && (!fs::is_directory(flags.report_directory) ||
                                          ::access(flags.report_directory.c_str(), W_OK) != 0)) {
    throw UsageError(
        fmt::format("Error: Output path {} is not writeable", flags.report_directory.string()));
  }
  const fs::path& outputs = flags.options.gather_outputs_in;
  if (outputs.empty()) return;
  std::error_code error;
  fs::create_directories(outputs, error);
  if (error)
    throw Error(
        fmt::format("Error: Could not create '{}' for --gather-test-outputs-in", outputs.string()));
  if (!fs::is_empty(outputs))
    throw Error(fmt::format("Error: Directory '{}' must be empty for --gather-test-outputs-in",
                            outputs.string()));
}

}  // namespace

RunFlags ParseRunFlags(std::span<const std::string> args, bool as_bats) {
  RunFlags flags;
  flags.as_bats = as_bats;
  bats::Options& options = flags.options;
  Environment& environment = options.origin.environment;
  const bool interactive = ::isatty(STDIN_FILENO) != 0 && ::isatty(STDOUT_FILENO) != 0 &&
                           Lookup(environment, "CI").empty();
  flags.formatter = Lookup(environment, "BATS_FORMATTER", interactive ? "pretty" : "tap");
  const std::string jobs = Lookup(environment, "BATS_NUMBER_OF_PARALLEL_JOBS");
  options.jobs = jobs.empty() ? 0 : ParseJobs(jobs);
  options.parallel_across_files = Lookup(environment, "BATS_NO_PARALLELIZE_ACROSS_FILES").empty();
  ReadWords(args, flags);
  if (flags.help || flags.version) return flags;

  // Coverage is measured in a copy of the project, which would have the old snapshots.
  if (flags.update_snapshots && (!flags.coverage_directory.empty() || flags.min_coverage))
    throw Error("Error: --update-snapshots cannot be combined with coverage; update them first");
  if (!flags.test_commands.empty()) {
    CheckTestCommands(flags);
    flags.paths = {"."};  // Reports name their tests from here.
  }
  if (!as_bats) ApplySettings(RunSettings::Current(), flags);
  options.jobs = std::max<std::size_t>(options.jobs, 1);
  if (!as_bats) options.filters.lines = bats::TakeLineNumbers(flags.paths);
  ResolveStyles(environment);
  CheckFormatter(flags.formatter, "formatter");
  if (!flags.report_formatter.empty()) CheckFormatter(flags.report_formatter, "report formatter");
  if (flags.paths.empty()) {
    throw UsageError(
        "Error: Must specify at least one <test>",
        "Name a .bats file or a directory, or run `whelk init` in your project's root.\n");
  }
  const fs::path setup_suite = options.sources.setup_suite;
  if (!setup_suite.empty() && !fs::is_regular_file(setup_suite)) {
    throw UsageError(
        fmt::format("Error: --setup-suite-file {} does not exist!", setup_suite.string()));
  }
  if (flags.test_commands.empty())
    options.sources = bats::FindSources(flags.paths, flags.recursive);
  if (!setup_suite.empty()) options.sources.setup_suite = options.origin.directory / setup_suite;
  flags.report_directory = Lookup(environment, "BATS_REPORT_OUTPUT_DIR", ".");
  CheckDirectories(flags);
  return flags;
}

}  // namespace whelk
