#include <algorithm>

#include <fmt/format.h>

#include <whelk/bats/exec/shell_result.hpp>
#include <whelk/bats/exec/suite_runner.hpp>
#include <whelk/bats/history/read_recorder.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/suite/nested_scheduler.hpp>
#include <whelk/suite/ordered_events.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

// For a file with more tests than this, $BATS_TEST_NAMES is set only if the file mentions it,
// because setting it slows down every test.
constexpr std::size_t kMaxNames = 500;

// With one job, the shells of this many later tests start early, on another processor. Such a shell
// runs none of the user's code before its turn.
constexpr std::size_t kShellsAhead = 2;

struct TotalsListener : RunListener {
  void OnResult(const TestReport& report) override {
    ++totals.results;
    totals.failed = totals.failed || report.failed();
  }
  RunTotals totals;
};

// The suite's hooks run once: in bash if that is one of their shells, and otherwise in the first.
ShellProcess::Plan PlanSuiteHooks(Session& session) {
  const fs::path& path = session.options().sources.setup_suite;
  ShellProcess::Plan plan{
      "bats-exec-suite",
      {"suite", session.origin().limits_code, ""},
      {{"BATS_TEST_FILENAME", path}, {"BATS_OUT", session.directory() / "suite.out"}}};
  const std::vector<const ShellInfo*> shells = session.ShellsFor(TestFile(path, ReadFile(path)));
  if (std::ranges::count(shells, plan.shell) == 0) {
    plan.shell = shells.front();
    plan.variables["BATS__SUITE_SOURCE"] = session.translated_files().Translate(path);
  }
  return plan;
}

class SuiteRunner {
 public:
  SuiteRunner(Session& session, std::span<const SelectedFile> selection,
              std::vector<RunListener*> listeners, RunLog& log)
      : session_(session),
        options_(session.options()),
        events_(std::move(listeners)),
        log_(log),
        scheduler_(options_.jobs) {
    for (const SelectedFile& selected : selection) {
      if (selected.tests.empty()) continue;
      files_.push_back({selected, tests_, last_slot_});
      tests_ += selected.tests.size();
      last_slot_ += selected.tests.size() + 2;
    }
  }

  void Run() {
    const auto run_files = [this](const ShellState& inherited) {
      events_.Close(0, 0);
      scheduler_.ForEach(files_.size(), options_.parallel_across_files,
                         [&](std::size_t index) { RunFile(files_[index], inherited); });
    };
    const fs::path& setup = options_.sources.setup_suite;
    if (setup.empty()) {
      run_files(session_.origin());
    } else {
      RunHooks(nullptr, session_.origin(), PlanSuiteHooks(session_), run_files);
    }
    events_.Close(0, last_slot_);
  }

 private:
  // A file has one slot of OrderedEvents for its setup, one for each test and one for its teardown.
  struct File {
    const SelectedFile& selected;
    std::size_t tests_before;
    std::size_t first_slot;
    std::size_t test_number(std::size_t index) const { return tests_before + index + 1; }
    std::size_t test_slot(std::size_t index) const { return first_slot + index + 1; }
    std::size_t last_slot() const { return first_slot + selected.tests.size() + 1; }
  };

  // One attempt at a test. Its shell has started, and runs none of the user's code until RunToEnd.
  struct Attempt {
    fs::path stem;
    RealClock::time_point start;
    std::optional<ShellProcess> process;
  };

  void PostResult(std::size_t slot, ShellResult shell_result) {
    for (std::string& warning : shell_result.warnings) PostWarning(slot, std::move(warning));
    if (options_.abort && shell_result.report.failed()) scheduler_.Stop();
    events_.Post(
        slot, [report = std::move(shell_result.report)](RunListener& to) { to.OnResult(report); });
  }

  void PostWarning(std::size_t slot, std::string warning) {
    events_.Post(slot, [text = std::move(warning)](RunListener& to) { to.OnWarning(text); });
  }

  void PostLine(std::size_t slot, std::string line) {
    events_.Post(slot, [text = std::move(line)](RunListener& to) { to.OnLine(text); });
  }

  // Runs a setup, then `inside` if the setup succeeded, and then the teardown. `file` is null for
  // the suite's hooks.
  void RunHooks(const File* file, const ShellState& inherited, ShellProcess::Plan plan,
                const std::function<void(const ShellState&)>& inside) {
    std::size_t slot = file != nullptr ? file->first_slot : 0;
    plan.on_line = [&](std::string line) { PostLine(slot, std::move(line)); };
    const ReadRecorder::Reader hooks{file != nullptr ? file->selected.file->path() : fs::path()};
    std::optional<ReadRecorder::Scope> recording(std::in_place, options_.read_recorder, hooks);
    ShellProcess process(session_, inherited, std::move(plan));
    const std::optional<ShellState> passed_down = process.RunUntilReady();
    recording.reset();
    if (passed_down) {
      if (inherited.virtual_time && !passed_down->virtual_time) {
        PostWarning(slot, "WW04: the setup in " +
                              Lookup(process.environment(), "BATS_TEST_FILENAME") +
                              " left background jobs running, so its tests ran in real time. To "
                              "use virtual time, start those jobs in each test.\n");
      }
      RunWhileServing([&] { inside(*passed_down); },
                      [&](int finished) { process.ServeBackgroundJobs(finished); });
      slot = file != nullptr ? file->last_slot() : last_slot_;
      events_.Close(file != nullptr ? file->first_slot : 0, slot - 1);
    }
    recording.emplace(options_.read_recorder, hooks);
    process.RunToEnd();
    ShellResult shell_result = InterpretShell(
        process, options_, file != nullptr ? file->selected.file.get() : nullptr, nullptr);
    process.end_to_end().OnResult(shell_result.report);
    ReportHooks(file, slot, passed_down.has_value(), std::move(shell_result));
  }

  void ReportHooks(const File* file, std::size_t slot, bool was_set_up, ShellResult shell_result) {
    TestReport& report = shell_result.report;
    const std::size_t before = file != nullptr ? file->tests_before : 0;
    const std::size_t count = file != nullptr ? file->selected.tests.size() : tests_;
    if (report.failed()) {
      report.number = before + 1 + (was_set_up ? count : 0);
      report.title = std::string(was_set_up ? "teardown" : "setup") +
                     (file != nullptr ? "_file failed" + file->selected.title_suffix : "_suite");
      PostResult(slot, std::move(shell_result));
      return;
    }
    for (std::string& warning : shell_result.warnings) PostWarning(slot, std::move(warning));
    for (const std::string& line : report.details) PostLine(slot, "# " + line);
    if (was_set_up) return;
    for (const File& each : files_) {
      if (file == nullptr || file == &each)
        SkipFile(each, slot, report.skip_reason, /*announce=*/file == nullptr);
    }
  }

  void SkipFile(const File& file, std::size_t slot, const std::string& reason, bool announce) {
    if (announce)
      events_.Post(slot, [&file](RunListener& to) { to.OnFile(file.selected.file->path()); });
    std::size_t number = file.tests_before;
    for (const Test& test : file.selected.tests) {
      const std::string title = test.title + file.selected.title_suffix;
      events_.Post(slot,
                   [title, number = ++number](RunListener& to) { to.OnBegin(number, title); });
      PostResult(slot,
                 {{number, title, Outcome::kSkipped, reason, {}, std::chrono::milliseconds()}, {}});
      log_.Record(file.selected, test, /*passed=*/true);
    }
  }

  void RunFile(const File& file, const ShellState& inherited) {
    const SelectedFile& selected = file.selected;
    events_.Post(file.first_slot,
                 [&selected](RunListener& to) { to.OnFile(selected.file->path()); });
    const fs::path stem = session_.directory() / "file" / selected.Stem();
    fs::create_directory(stem);
    std::string names;
    if (selected.names.size() <= kMaxNames || selected.file->uses_test_names()) {
      names = stem.string() + ".names";
      WriteFile(names, Join(selected.names, "\n"));
    }
    Environment variables = PrepareSource(
        selected, stem,
        selected.file->RenderFor(std::nullopt, session_.TranslationFor(*selected.shell)));
    variables.insert({{"BATS_FILE_TMPDIR", stem}, {"BATS_TEST_RETRIES", "0"}});

    RunHooks(&file, inherited,
             {"bats-exec-file",
              {"file", inherited.limits_code, names},
              variables,
              selected.shell,
              selected.file},
             [&](const ShellState& passed_down) {
               events_.Close(file.first_slot, file.first_slot);
               RunTests(file, names, passed_down);
             });
    events_.Close(file.first_slot, file.last_slot());
  }

  void RunTests(const File& file, const std::string& names, const ShellState& inherited) {
    const bool parallel = options_.parallel_within_files && !inherited.serial;
    // A shell runs the user's $BASH_ENV as it starts, which rules out an early start.
    const bool early = options_.start_ahead && options_.jobs == 1 && AvailableProcessors() > 1 &&
                       !inherited.command.environment.contains("BASH_ENV");
    const auto prepare = [&](std::size_t index) {
      return [&, index, first = StartAttempt(file, index, 1, names, inherited)] {
        bool again = FinishAttempt(file, index, 1, *first);
        for (std::size_t nth = 2; again && !scheduler_.stopped(); ++nth) {
          again =
              FinishAttempt(file, index, nth, *StartAttempt(file, index, nth, names, inherited));
        }
      };
    };
    const std::size_t count = file.selected.tests.size();
    if (early) return scheduler_.ForEachPrepared(count, kShellsAhead, prepare);
    scheduler_.ForEach(count, parallel, [&](std::size_t index) { prepare(index)(); });
  }

  std::shared_ptr<Attempt> StartAttempt(const File& file, std::size_t index, std::size_t attempt,
                                        const std::string& names, const ShellState& inherited) {
    const Test& test = file.selected.tests[index];
    const std::size_t number = file.test_number(index);
    const std::size_t slot = file.test_slot(index);
    const fs::path stem = session_.directory() / "test" / std::to_string(number);
    fs::create_directory(stem);

    const SelectedFile& selected = file.selected;
    ShellProcess::Plan plan{
        ShellProcess::kTestScript,
        {std::to_string(attempt), inherited.limits_code, names},
        PrepareSource(
            selected, stem,
            selected.file->RenderFor(test.block, session_.TranslationFor(*selected.shell))),
        selected.shell,
        selected.file};
    if (selected.shell->dialect == Dialect::kPosix) {
      plan.variables["BATS__TEST_COMMAND"] =
          test.block ? TestFunction(*test.block, test.name, Dialect::kPosix) : test.name;
    }
    plan.args.insert(plan.args.end(), test.tags.begin(), test.tags.end());
    plan.variables.insert({{"BATS_TEST_NAME", test.name},
                           {"BATS_TEST_DESCRIPTION", test.title},
                           {"BATS_TEST_NUMBER", std::to_string(index + 1)},
                           {"BATS_SUITE_TEST_NUMBER", std::to_string(number)},
                           {"BATS_TEST_TMPDIR", stem}});
    auto started = std::make_shared<Attempt>();
    started->stem = stem;
    plan.on_line = [this, slot](std::string line) { PostLine(slot, std::move(line)); };
    plan.on_begin = [this, slot, number, &selected,
                     &start = started->start](const std::string& plain) {
      start = RealClock::now();
      const std::string title = plain + selected.title_suffix;
      events_.Post(slot, [=](RunListener& to) { to.OnBegin(number, title); });
    };
    started->process.emplace(session_, inherited, std::move(plan));
    return started;
  }

  // Runs the test and reports its result. Returns true instead if the test is to be retried.
  bool FinishAttempt(const File& file, std::size_t index, std::size_t attempt, Attempt& started) {
    const Test& test = file.selected.tests[index];
    const std::size_t number = file.test_number(index);
    const std::size_t slot = file.test_slot(index);
    ShellProcess& process = *started.process;
    const ReadRecorder::Scope recording(options_.read_recorder,
                                        {file.selected.file->path(), test.name});
    started.start = RealClock::now();
    process.RunToEnd();

    ShellResult shell_result = InterpretShell(process, options_, file.selected.file.get(), &test);
    TestReport& report = shell_result.report;
    report.number = number;
    report.title = process.runtime_state().title.value_or(test.title) + file.selected.title_suffix;
    report.duration =
        std::chrono::floor<std::chrono::milliseconds>(RealClock::now() - started.start);
    process.end_to_end().OnResult(report);
    const bool again =
        report.failed() && attempt <= process.runtime_state().retries && InterruptSignal() == 0;
    const std::string title = report.title;
    if (!again) {
      log_.Record(file.selected, test, !report.failed());
      PostResult(slot, std::move(shell_result));
      events_.Close(slot, slot);
    }
    KeepOutput(started.stem,
               again ? fmt::format("{}-try{}", number, attempt) : std::to_string(number), title);
    if (!options_.keep_temp_dir) RemoveTree(process.environment().at("BATS_TEST_SOURCE"));
    if (again) RemoveTree(started.stem);
    started.process.reset();  // A retry can then use the same ShellSlot.
    return again;
  }

  void KeepOutput(const fs::path& stem, const std::string& label, const std::string& title) const {
    constexpr std::size_t kLongestTitle = 220;  // A file name is limited to 255 bytes.
    const std::string output = stem.string() + ".out";
    if (!options_.gather_outputs_in.empty() && fs::exists(output)) {
      const std::string name = ReplaceAll(title, "/", "%2F").substr(0, kLongestTitle);
      fs::copy_file(output, options_.gather_outputs_in / fmt::format("{}-{}.log", label, name),
                    fs::copy_options::overwrite_existing);
    }
    RemoveTree(output);
  }

  Session& session_;
  const Options& options_;
  OrderedEvents events_;
  RunLog& log_;
  NestedScheduler scheduler_;
  std::vector<File> files_;
  std::size_t tests_ = 0;
  std::size_t last_slot_ = 1;  // The slot of teardown_suite. setup_suite has slot 0.
};

}  // namespace

std::size_t CountTests(std::span<const SelectedFile> selection) {
  std::size_t count = 0;
  for (const SelectedFile& selected : selection) count += selected.tests.size();
  return count;
}

RunTotals RunFiles(Session& session, std::span<const SelectedFile> selection,
                   std::vector<RunListener*> listeners, RunLog& log) {
  TotalsListener counter;
  listeners.push_back(&counter);
  SuiteRunner(session, selection, std::move(listeners), log).Run();
  return counter.totals;
}

}  // namespace whelk::bats
