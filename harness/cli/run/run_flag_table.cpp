#include "run_flag_table.hpp"

#include <algorithm>
#include <functional>
#include <random>

#include <fmt/format.h>

#include <whelk/bats/end_to_end/kept_processes.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

using Value = const std::string&;

struct Flag {
  std::string_view letter;
  std::string_view name;
  // The name of the flag's value. It is empty if the flag takes none, and in brackets if the value
  // is optional. An optional value must follow an `=`.
  std::string_view value;
  // The help text. It is empty if --help does not list the flag.
  std::string_view help;
  std::function<void(RunFlags&, Value)> apply;

  bool needs_value() const { return !value.empty() && !value.starts_with('['); }
};

// These change what a test does, so the command that repeats a failure includes them.
bool AffectsResults(const Flag& flag) {
  return IsOneOf(flag.name,
                 "--errexit --keep-processes --nounset --prelude --shell --strict --virtual-time");
}

auto Sets(bool RunFlags::* member) {
  return [=](RunFlags& flags, Value) { flags.*member = true; };
}
auto Sets(bool bats::Options::* member, bool to = true) {
  return [=](RunFlags& flags, Value) { flags.options.*member = to; };
}
auto Sets(std::string TestCriteria::* member) {
  return [=](RunFlags& flags, Value value) { flags.options.filters.criteria.*member = value; };
}
auto Sets(fs::path bats::Options::* member) {
  return [=](RunFlags& flags, Value value) { flags.options.*member = fs::absolute(value); };
}
auto Formats(const char* formatter) {
  return [=](RunFlags& flags, Value) { flags.formatter = formatter; };
}
// For a flag that can also be given as an environment variable.
auto Exports(const char* variable, const char* fixed = nullptr) {
  return [=](RunFlags& flags, Value value) {
    flags.options.origin.environment[variable] = fixed != nullptr ? fixed : value;
  };
}

void SetRepetitions(RunFlags& flags, Value text) {
  flags.repetitions = ParseNumber<std::uint32_t>(text).value_or(0);
  if (flags.repetitions == 0) {
    throw Error(fmt::format("Error: --repeat needs a whole number from 1 up, not `{}`", text));
  }
}

void SetMinCoverage(RunFlags& flags, Value text) {
  flags.min_coverage = ParseNumber<double>(text);
  const bool valid = flags.min_coverage && *flags.min_coverage >= 0 && *flags.min_coverage <= 100;
  if (!valid) {
    throw Error(fmt::format("Error: --min-coverage needs a number from 0 to 100, not `{}`", text));
  }
}

void SetShuffleSeed(RunFlags& flags, Value text) {
  flags.shuffle_seed = text.empty() ? std::random_device()() : ParseNumber<std::uint64_t>(text);
  if (!flags.shuffle_seed) {
    throw Error(fmt::format("Error: the seed of --shuffle must be a whole number, not `{}`", text));
  }
}

void KeepProcesses(RunFlags& flags, Value) {
  flags.options.kept_processes = std::make_shared<bats::KeptProcesses>();
}

void UpdateSnapshots(RunFlags& flags, Value) {
  flags.update_snapshots = true;
  flags.options.origin.environment[kUpdateSnapshotsVariable] = "1";
}

void SetFailureCommand(RunFlags& flags, Value command) {
  if (Trim(command).empty())
    throw Error("Error: --on-failure needs a command. To run none, use `:`.");
  flags.options.on_failure = command;
}

const std::vector<Flag>& Flags() {
  using bats::Options;
  // clang-format off
  static const std::vector<Flag> kFlags{
    {"-r", "--recursive", "", "Search directories recursively", Sets(&RunFlags::recursive)},
    {"", "--test-command", "COMMAND", "Run this shell command as a test, instead of .bats files",
     [](RunFlags& flags, Value value) { flags.test_commands.push_back(value); }},
    {"-c", "--count", "", "Print the number of tests, and run none", Sets(&RunFlags::count)},
    {"", "--list", "", "Print each test as FILE:LINE and its title, and run none", Sets(&RunFlags::list)},
    {"-f", "--filter", "REGEX", "Run only tests whose title matches", Sets(&TestCriteria::matching)},
    {"", "--negative-filter", "REGEX", "Leave out tests whose title matches", Sets(&TestCriteria::not_matching)},
    {"", "--filter-tags", "A,!B", "Run only tests with these tags; repeat for alternatives",
     [](RunFlags& flags, Value value) { flags.options.filters.criteria.tags.push_back(value); }},
    {"", "--filter-status", "STATUS", "Run only tests that `failed` or were `missed` last time",
     [](RunFlags& flags, Value value) { flags.options.filters.status = value; }},
    {"", "--changed", "[=REV]", "Run only tests that the changes since REV (or HEAD) can affect",
     [](RunFlags& flags, Value value) { flags.changed_since = value.empty() ? "HEAD" : value; }},
    {"", "--watch", "", "Run the affected tests again whenever a file is saved", Sets(&RunFlags::watch)},
    {"", "--repeat", "N", "Run the tests N times, and report those that are flaky", SetRepetitions},
    {"", "--shuffle", "[=SEED]", "Run files and tests in a random order", SetShuffleSeed},
    {"", "--shard", "K/N", "Run only the Kth of N shares of the tests",
     [](RunFlags& flags, Value value) { flags.options.filters.shard = Shard::Parse(value); }},
    {"", "--allow-empty-suite", "", "Succeed when there is no test", Sets(&RunFlags::allow_empty)},
    {"-j", "--jobs", "N", "Run this many tests at once",
     [](RunFlags& flags, Value value) { flags.options.jobs = ParseJobs(value); }},
    {"", "--no-parallelize-across-files", "", "With -j, run one file at a time", Sets(&Options::parallel_across_files, false)},
    {"", "--no-parallelize-within-files", "", "With -j, run one test of each file at a time", Sets(&Options::parallel_within_files, false)},
    {"", "--shell", "NAME", "Run tests in bash, dash or busybox; repeat for several",
     [](RunFlags& flags, Value value) { flags.options.shells.push_back(value); }},
    {"", "--nounset", "", "Turn on set -u", Sets(&Options::nounset)},
    {"", "--prelude", "FILE", "Source this file before each test file", Sets(&Options::prelude)},
    {"", "--virtual-time", "", "Put the tests on a virtual clock, so that waits take no time", Sets(&Options::virtual_time)},
    {"", "--strict", "", "Fail on an unenforced check or a leaked process", Sets(&Options::strict)},
    {"", "--update-snapshots", "", "Rewrite the stored copies of whelk_assert_snapshot", UpdateSnapshots},
    {"", "--live", "", "Show each command and its output on stderr as it happens", Sets(&Options::live)},
    {"", "--keep-processes", "", "Let processes outlive their test and the run", KeepProcesses},
    {"", "--on-failure", "COMMAND", "Run this after each failure, before any teardown", SetFailureCommand},
    {"", "--abort", "", "Stop at the first failure", Sets(&Options::abort)},
    {"", "--errexit", "", "Turn on set -e inside `run`", Exports("BATS_RUN_ERREXIT", "1")},
    {"", "--setup-suite-file", "FILE", "Use this file instead of setup_suite.bash",
     [](RunFlags& flags, Value value) { flags.options.sources.setup_suite = value; }},
    {"", "--tempdir", "DIRECTORY", "Create this directory as $BATS_RUN_TMPDIR", Sets(&Options::temp_dir)},
    {"", "--no-tempdir-cleanup", "", "Keep $BATS_RUN_TMPDIR", Sets(&Options::keep_temp_dir)},
    {"-F", "--formatter", "FORMAT", "pretty, tap, tap13, junit, cat, or /path/to/program",
     [](RunFlags& flags, Value value) { flags.formatter = value; }},
    {"-p", "--pretty", "", "Same as -F pretty, the default on a terminal", Formats("pretty")},
    {"-t", "--tap", "", "Same as -F tap, the default elsewhere", Formats("tap")},
    {"", "--report-formatter", "FORMAT", "Also write report.xml, report.tap or report.log",
     [](RunFlags& flags, Value value) { flags.report_formatter = value; }},
    {"-o", "--output", "DIRECTORY", "Write that report in this directory", Exports("BATS_REPORT_OUTPUT_DIR")},
    {"", "--coverage", "DIRECTORY", "Measure coverage, and write LCOV and Cobertura files here",
     [](RunFlags& flags, Value value) { flags.coverage_directory = value; }},
    {"", "--min-coverage", "PERCENT", "Measure coverage, and fail if a smaller share of the lines ran", SetMinCoverage},
    {"-T", "--timing", "", "Show each test's time", Sets(&RunFlags::timing)},
    {"-x", "--trace", "", "Add each command to the test's output", Exports("BATS_TRACE_LEVEL", "1")},
    {"", "--verbose-run", "", "Make `run` print $output", Exports("BATS_VERBOSE_RUN", "1")},
    {"", "--print-output-on-failure", "", "Show the last $output of a failed test", Exports("BATS_PRINT_OUTPUT_ON_FAILURE", "1")},
    {"", "--show-output-of-passing-tests", "", "Show the output of passing tests too", Sets(&Options::show_passing_output)},
    {"", "--gather-test-outputs-in", "DIRECTORY", "Save each test's output in a file here", Sets(&Options::gather_outputs_in)},
    {"", "--code-quote-style", "STYLE", "Quote code with these two characters, or `custom`", Exports("BATS_CODE_QUOTE_STYLE")},
    {"", "--line-reference-format", "FORMAT", "comma_line, colon, uri or custom", Exports("BATS_LINE_REFERENCE_FORMAT")},
    {"", "--parallel-binary-name", "NAME", "", [](RunFlags&, Value) {}},
    {"", "--parallel-preserve-environment", "", "", [](RunFlags&, Value) {}},
    {"-v", "--version", "", "Print the version", Sets(&RunFlags::version)},
    {"-h", "--help", "", "Print this help", Sets(&RunFlags::help)},
  };
  // clang-format on
  return kFlags;
}

const Flag& FindFlag(std::string_view word) {
  const auto found = std::ranges::find_if(
      Flags(), [&](const Flag& flag) { return flag.letter == word || flag.name == word; });
  if (found != Flags().end()) return *found;
  std::vector<std::string> names;
  for (const Flag& flag : Flags()) names.emplace_back(flag.name);
  const auto nearest = Nearest(word, names);
  throw UsageError(fmt::format("Error: Bad command line option '{}'", word),
                   nearest ? fmt::format("Did you mean `{}`?\n", *nearest) : "");
}

// Splits "-rj" into "-r" and "-j", "-j2" into "-j" and "2", and "--jobs=2" into "--jobs" and "2".
std::vector<std::string> Unbundle(const std::string& word) {
  if (word.starts_with("--") || word.size() <= 2) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos || FindFlag(word.substr(0, equals)).value.empty())
      return {word};
    return {word.substr(0, equals), word.substr(equals + 1)};
  }
  std::vector<std::string> words;
  for (std::size_t at = 1; at < word.size(); ++at) {
    const std::string rest = word.substr(at + 1);
    if (FindFlag(words.emplace_back(std::string{'-', word[at]})).value.empty() || rest.empty())
      continue;
    if (word[at] != 'j' || !ParseNumber<unsigned>(rest)) {
      throw Error(
          fmt::format("Error: {} is not allowed within pack of flags. Put it last, or on its own.",
                      words.back()));
    }
    words.push_back(rest);
    break;
  }
  return words;
}

}  // namespace

std::size_t ParseJobs(const std::string& text) {
  const auto jobs = ParseNumber<int>(text);
  if (!jobs || *jobs < 1) throw Error("Invalid number of jobs: " + text);
  return static_cast<std::size_t>(*jobs);
}

void ReadWords(std::span<const std::string> args, RunFlags& flags) {
  std::vector<std::string> pending(args.rbegin(), args.rend());
  const auto next = [&] {
    std::string word = std::move(pending.back());
    pending.pop_back();
    return word;
  };
  for (bool in_flags = true; !pending.empty() && !flags.help && !flags.version;) {
    const std::string word = next();
    if (!in_flags || !word.starts_with('-')) {
      flags.paths.push_back(word);
    } else if (word == "--") {
      in_flags = false;
    } else {
      const std::vector<std::string> pieces = Unbundle(word);
      pending.insert(pending.end(), pieces.rbegin(), pieces.rend());
      const Flag& flag = FindFlag(next());
      const bool has_value = flag.needs_value() || (word.starts_with("--") && pieces.size() > 1);
      if (has_value && (pending.empty() || (!flag.needs_value() && pending.back().empty()))) {
        throw UsageError(fmt::format("Error: {} needs {}", flag.name,
                                     flag.needs_value() ? flag.value : "a value after the `=`"));
      }
      const std::string value = has_value ? next() : "";
      flag.apply(flags, value);
      if (!AffectsResults(flag)) continue;
      flags.rerun_flags.emplace_back(flag.name);
      if (has_value) flags.rerun_flags.push_back(value);
    }
  }
}

std::string RunUsage(std::string_view command) {
  std::string text = fmt::format(
      "Usage: {} [OPTION]... [PATH[:LINE]]...\n\nRuns .bats files, the .bats files in directories, "
      "or the test at a line.\nThe [run] table of whelk.toml supplies defaults.\n\n",
      command);
  for (const Flag& flag : Flags()) {
    if (flag.help.empty()) continue;
    text += fmt::format(
        "  {:<4}{:<35} {}\n", flag.letter.empty() ? "" : std::string(flag.letter) + ',',
        fmt::format("{}{}{}", flag.name, flag.needs_value() ? " " : "", flag.value), flag.help);
  }
  return text + fmt::format(
                    "\nExample: {} --virtual-time -j 4 -r test/\nExit status: 0 if every test "
                    "passes, otherwise 1.\n",
                    command);
}

}  // namespace whelk
