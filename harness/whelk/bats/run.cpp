#include <fmt/format.h>

#include <whelk/bats/end_to_end/kept_processes.hpp>
#include <whelk/bats/exec/gather.hpp>
#include <whelk/bats/exec/suite_runner.hpp>
#include <whelk/bats/history/affected_tests.hpp>
#include <whelk/bats/history/read_recorder.hpp>
#include <whelk/bats/result_tracker.hpp>
#include <whelk/bats/run.hpp>
#include <whelk/bats/selection.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/support/text.hpp>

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

// Each repetition has its own temporary directories, and runs all the hooks again.
RunTotals RunRepetitions(const RunRequest& request, Session& session,
                         const std::vector<SelectedFile>& files, ResultTracker& tracker,
                         RunLog& log) {
  RunTotals all;
  for (std::size_t index = 0; index < request.repetitions; ++index) {
    if (InterruptSignal() != 0 || (all.failed && request.options.abort)) break;
    std::optional<Session> own_session;
    if (index > 0) {
      Options options = request.options;
      options.temp_dir = session.directory() / fmt::format("repetition-{}", index + 1);
      own_session.emplace(std::move(options));
    }
    std::vector<SelectedFile> shuffled;
    if (request.shuffle_seed) Shuffle(shuffled = files, *request.shuffle_seed + index);
    const std::vector<SelectedFile>& ordered = request.shuffle_seed ? shuffled : files;
    tracker.StartRepetition(ordered);
    const RunTotals totals = RunFiles(index > 0 ? *own_session : session, ordered, {&tracker}, log);
    all = {all.results + totals.results, all.failed || totals.failed};
    if (totals.failed && request.shuffle_seed && request.repetitions > 1) {
      tracker.OnLine(fmt::format("# The order of this repetition was that of --shuffle={}",
                                 *request.shuffle_seed + index));
    }
  }
  return all;
}

void SaveHistory(const ResultTracker& tracker, ReadRecorder* recorder, TestHistory& history) {
  for (const ResultTracker::Tally& tally : tracker.tallies()) {
    if (!tally.ran) continue;
    const ReadRecorder::Reader test{tally.file->file->path(), tally.test->name};
    history.Set(*tally.file, *tally.test, !tally.failed,
                recorder != nullptr ? recorder->ReadsOf(test) : std::nullopt);
  }
  history.Save();
}

bool RunSelected(const RunRequest& request, Session& session,
                 const std::vector<SelectedFile>& files, RunLog& log, TestHistory& history,
                 bool may_be_empty) {
  const std::size_t count = CountTests(files) * request.repetitions;
  for (RunListener* listener : request.listeners) listener->OnPlan(count);
  ResultTracker tracker(files, request.listeners);
  const RunTotals totals =
      count == 0 ? RunTotals{} : RunRepetitions(request, session, files, tracker, log);
  if (request.options.advise) tracker.ReportFlakyTests();
  for (RunListener* listener : request.listeners) {
    if (InterruptSignal() != 0) listener->OnLine("# Received SIGINT, aborting ...");
    if (totals.results != count) {
      listener->OnLine(fmt::format("# bats warning: Executed {} instead of expected {} tests",
                                   totals.results, count));
    }
    listener->OnFinish();
  }
  if (request.cache_home) SaveHistory(tracker, request.options.read_recorder, history);
  if (InterruptSignal() == 0 && !log.Save()) {
    request.on_notice(fmt::format("WARNING: Cannot write in {}. This run will not write a log!\n",
                                  log.directory().string()));
  }
  if (count == 0 && !may_be_empty) {
    request.on_notice("ERROR: Found no tests. (Try `--allow-empty-suite`?)\n");
    return false;
  }
  return !totals.failed && totals.results == count;
}

void NoteIfNoneIsLeft(const RunRequest& request, const std::vector<SelectedFile>& files) {
  if (CountTests(files) > 0) return;
  request.on_notice(fmt::format("There were no tests of status '{}' in the last recorded run.\n",
                                request.options.filters.status));
}

void FilterByRunLog(const RunRequest& request, std::vector<SelectedFile>& files, RunLog& log) {
  if (log.Filter(files, request.options.filters.status)) return NoteIfNoneIsLeft(request, files);
  request.on_notice("No recording of previous runs found. Running all tests!\n");
}

// As in bats, a test with no recorded result runs under every status.
void FilterByHistory(const RunRequest& request, std::vector<SelectedFile>& files,
                     TestHistory& history) {
  const std::string& status = request.options.filters.status;
  CheckStatusFilter(status);
  for (SelectedFile& selected : files) {
    std::erase_if(selected.tests, [&](const Test& test) {
      const TestRecord* record = history.Find(selected, test);
      return record != nullptr && status != (record->passed ? "passed" : "failed");
    });
  }
  NoteIfNoneIsLeft(request, files);
}

void FilterByChanges(const RunRequest& request, std::vector<SelectedFile>& files,
                     TestHistory& history) {
  const std::size_t all = CountTests(files);
  KeepAffectedTests(files, *request.changed_files, history);
  request.on_notice(fmt::format("whelk: {} changed; left out {} of {} as unaffected\n",
                                Count(request.changed_files->size(), "file"),
                                all - CountTests(files), Count(all, "test")));
}

bool RunIn(Session& session, const RunRequest& request) {
  const Options& options = session.options();
  std::vector<SelectedFile> files = GatherAll(session);
  if (!files.empty() && !files.back().failure.empty()) {
    ReportUnreadable(request, files.back());
    return false;
  }

  RunLog log(options.sources);
  TestHistory history(request.cache_home.value_or(""), options);
  const std::string& status = options.filters.status;
  const bool uses_history = request.cache_home && !std::filesystem::is_directory(log.directory());
  SelectLines(files, options.filters);
  if (!status.empty() && !uses_history) FilterByRunLog(request, files, log);
  const bool focus = Select(files, options.filters.criteria);
  // The remaining filters may leave no test, as long as the suite is not empty.
  const bool may_be_empty = request.allow_empty || CountTests(files) > 0;
  std::size_t index = 0;
  for (SelectedFile& selected : files) {
    std::erase_if(selected.tests, [&](const Test& test) {
      return !options.filters.shard.Takes(index++) || !request.keep(selected, test);
    });
  }
  if (!status.empty() && uses_history) FilterByHistory(request, files, history);
  if (request.changed_files) FilterByChanges(request, files, history);
  if (!request.on_selected(files)) return true;

  if (focus) request.on_notice(kFocusNotice);
  const bool succeeded = RunSelected(request, session, files, log, history, may_be_empty);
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
  for (const std::filesystem::path& updated : session.snapshots().TakeUpdated()) {
    request.on_notice(
        fmt::format("whelk: updated {}\n",
                    updated.lexically_proximate(request.options.origin.directory).string()));
  }
  const auto& kept = request.options.kept_processes;
  const std::vector<std::string> running = kept ? kept->Running() : std::vector<std::string>{};
  if (!running.empty()) {
    request.on_notice("whelk: these processes keep running, so $BATS_RUN_TMPDIR is kept too:\n" +
                      Indent(LastLines(Join(running, "\n"), 20), "  "));
  }
  if (request.options.keep_temp_dir || !running.empty())
    request.on_notice("BATS_RUN_TMPDIR: " + session.directory().string() + '\n');
  return succeeded;
}

}  // namespace whelk::bats
