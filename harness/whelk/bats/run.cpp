#include <fmt/format.h>

#include <whelk/bats/exec/suite_runner.hpp>
#include <whelk/bats/run.hpp>
#include <whelk/bats/selection.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/suite/scheduler.hpp>

namespace whelk::bats {
namespace {

constexpr const char* kFocusNotice =
    "WARNING: This test run only contains tests tagged `bats:focus`!\n";

// Stops at the first file whose top-level code fails.
std::vector<SelectedFile> GatherAll(Session& session) {
  const Options& options = session.options();
  const std::size_t jobs = options.parallel_across_files ? options.jobs : 1;
  std::vector<SelectedFile> files;
  Schedule(options.sources.files.size(), jobs, [&](std::size_t index, std::size_t) -> Delivery {
    return [&, entries = Gather(session, options.sources.files[index], index + 1)] {
      files.insert(files.end(), entries.begin(), entries.end());
      return files.back().failure.empty();
    };
  });
  return files;
}

// Reports the file as one failed test, so that programs which read the report see the failure.
void ReportUnreadable(const RunRequest& request, const SelectedFile& selected) {
  for (RunListener* listener : request.listeners) {
    listener->OnPlan(1);
    listener->OnFile(selected.file->path());
    listener->OnResult({.number = 1, .title = "bats-gather-tests", .details = selected.failure});
    listener->OnFinish();
  }
}

bool RunChosen(const RunRequest& request, Session& session, const std::vector<SelectedFile>& files,
               RunLog& log, bool may_be_empty) {
  const std::size_t count = CountTests(files);
  for (RunListener* listener : request.listeners) listener->OnPlan(count);
  const RunTotals tally =
      count == 0 ? RunTotals{} : RunFiles(session, files, request.listeners, log);
  for (RunListener* listener : request.listeners) {
    if (InterruptSignal() != 0) listener->OnLine("# Received SIGINT, aborting ...");
    if (tally.results != count) {
      listener->OnLine(fmt::format("# bats warning: Executed {} instead of expected {} tests",
                                   tally.results, count));
    }
    listener->OnFinish();
  }
  if (InterruptSignal() == 0 && !log.Save()) {
    request.on_notice(fmt::format("WARNING: Cannot write in {}. This run will not write a log!\n",
                                  log.directory().string()));
  }
  if (count == 0 && !may_be_empty) {
    request.on_notice("ERROR: Found no tests. (Try `--allow-empty-suite`?)\n");
    return false;
  }
  return !tally.failed && tally.results == count;
}

bool RunIn(Session& session, const RunRequest& request) {
  const Options& options = session.options();
  std::vector<SelectedFile> files = GatherAll(session);
  if (!files.empty() && !files.back().failure.empty()) {
    ReportUnreadable(request, files.back());
    return false;
  }

  RunLog log(options.sources);
  const std::string& status = options.filters.status;
  if (!status.empty() && !log.Filter(files, status)) {
    request.on_notice("No recording of previous runs found. Running all tests!\n");
  } else if (!status.empty() && CountTests(files) == 0) {
    request.on_notice(
        fmt::format("There were no tests of status '{}' in the last recorded run.\n", status));
  }
  const bool focus = Select(files, options.filters);
  // A shard may be empty, as long as the suite is not.
  const bool may_be_empty = request.allow_empty || CountTests(files) > 0;
  std::size_t index = 0;
  for (SelectedFile& selected : files) {
    std::erase_if(selected.tests,
                  [&](const Test&) { return !options.filters.shard.Takes(index++); });
  }
  if (request.on_count) {
    request.on_count(CountTests(files));
    return true;
  }

  if (focus) request.on_notice(kFocusNotice);
  const bool succeeded = RunChosen(request, session, files, log, may_be_empty);
  if (!focus || !succeeded) return succeeded;
  const bool tolerated = Lookup(options.origin.environment, "BATS_NO_FAIL_FOCUS_RUN") == "1";
  request.on_notice(tolerated ? kFocusNotice
                              : "Marking test run as failed due to `bats:focus` tag. (Set "
                                "`BATS_NO_FAIL_FOCUS_RUN=1` to disable.)\n");
  return tolerated;
}

}  // namespace

bool Run(const RunRequest& request) {
  Session session(request.options);
  const bool succeeded = RunIn(session, request);
  if (request.options.keep_temp_dir)
    request.on_notice("BATS_RUN_TMPDIR: " + session.directory().string() + '\n');
  return succeeded;
}

}  // namespace whelk::bats
