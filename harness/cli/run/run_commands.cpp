#include "run_commands.hpp"

#include <whelk/process/interrupt.hpp>
#include <whelk/suite/command_suite.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/suite/test_filter.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

TestReport RunCommand(const std::string& command, std::size_t index, const fs::path& root,
                      const fs::path& copy, bool show_passing_output) {
  const CommandSuite suite(command, fs::current_path().lexically_relative(root));
  const auto unconfined = Confinement::None();
  const TempDir scratch;
  const RunContext context{.root = copy,
                           .original = root,
                           .confinement = unconfined.get(),
                           .policy = {scratch.path()},
                           .time_limit = std::chrono::years(1)};
  const TestResult result = suite.Run(suite.List(context), context);
  ThrowIfInterrupted();
  TestReport report{.number = index + 1,
                    .title = suite.name(),
                    .outcome = result.outcome,
                    .duration = std::chrono::round<std::chrono::milliseconds>(result.duration),
                    .test_index = index};
  if (report.failed() || show_passing_output) report.details = Lines(result.output);
  return report;
}

}  // namespace

std::vector<std::string> SelectedCommands(const RunFlags& flags) {
  const bats::Filters& filters = flags.options.filters;
  const TestFilter filter(filters.criteria);
  std::vector<std::string> selected;
  std::size_t kept = 0;
  for (const std::string& command : flags.test_commands) {
    if (filter.Keeps(command, {}) && filters.shard.Takes(kept++)) selected.push_back(command);
  }
  if (kept == 0 && !flags.allow_empty && !flags.count && !flags.list) {
    throw Error("Error: the filters leave out every test command");
  }
  return selected;
}

bool RunCommands(const RunFlags& flags, const fs::path& root, const fs::path& copy,
                 std::span<RunListener* const> listeners) {
  const std::vector<std::string> commands = SelectedCommands(flags);
  for (RunListener* listener : listeners) {
    listener->OnPlan(commands.size());
    // Formatters group tests by file, and show this name above the commands.
    listener->OnFile(flags.options.origin.directory / "commands");
  }
  bool passed = true;
  Schedule(commands.size(), flags.options.jobs, [&](std::size_t index, std::size_t) {
    return Delivery([&, report = RunCommand(commands[index], index, root, copy,
                                            flags.options.show_passing_output)] {
      for (RunListener* listener : listeners) {
        listener->OnBegin(report.number, report.title);
        listener->OnResult(report);
      }
      passed &= !report.failed();
      return passed || !flags.options.abort;
    });
  });
  for (RunListener* listener : listeners) listener->OnFinish();
  return passed;
}

}  // namespace whelk
