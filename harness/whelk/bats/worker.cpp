#include <algorithm>
#include <map>
#include <utility>

#include <whelk/bats/exec/gather.hpp>
#include <whelk/bats/exec/suite_runner.hpp>
#include <whelk/bats/worker.hpp>
#include <whelk/suite/test_filter.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

// Returns an id for each test. `bats_test_function` may give two tests the same title.
std::vector<std::string> IdsOf(const fs::path& file, const SelectedFile& selected) {
  std::vector<std::string> ids;
  std::map<std::string, std::size_t> seen;
  for (const Test& test : selected.tests) {
    ids.push_back(file.string() + "::" + test.title + selected.title_suffix);
    if (const std::size_t count = ++seen[test.title]; count > 1)
      ids.back() += " #" + std::to_string(count);
  }
  return ids;
}

// Takes the result of the last test, unless a test or a hook failed. With `after_earlier`, the
// other tests run only to prepare for the last, so their failures do not count.
class ResultCollector : public RunListener {
 public:
  explicit ResultCollector(bool after_earlier) : after_earlier_(after_earlier) {}

  void OnResult(const TestReport& report) override {
    if (after_earlier_ && !report.is_hook()) {
      result.by_test[ids[report.number - 1]] = report.failed() ? Outcome::kFailed : report.outcome;
      if (report.number < ids.size()) return;
    }
    if (report.failed() && result.failed_test.empty() && report.number <= ids.size()) {
      result.failed_test = ids[report.number - 1];
    }
    // Exceeding $BATS_TEST_TIMEOUT is a failure of the test, unlike exceeding the run's time limit.
    const bool failed = report.failed() || result.outcome == Outcome::kFailed;
    result.outcome = failed ? Outcome::kFailed : report.outcome;
    result.output += Indent(Join(report.details, "\n"), "") + report.skip_reason;
  }

  void OnWarning(const std::string& text) override {
    if (text.starts_with("WW01")) result.unenforced += text;
  }

  std::vector<std::string> ids;
  TestResult result;

 private:
  bool after_earlier_;
};

// Removes the earlier tests that the user's filters leave out. `ids` has the id of each test.
void ApplyFilters(const TestCriteria& criteria, std::vector<SelectedFile>& files,
                  std::vector<std::string>& ids) {
  const TestFilter filter(criteria);
  auto id = ids.begin();
  for (SelectedFile& file : files) {
    for (Test& test : std::exchange(file.tests, {})) {
      const bool is_kept = filter.Keeps(test.title, test.tags);
      if (is_kept) file.tests.push_back(std::move(test));
      id = is_kept ? id + 1 : ids.erase(id);
    }
  }
}

// If a file declares only its `@test` blocks, later runs need not execute it to find them. The
// tests' handles record that.
std::vector<TestCase> ListTests(Session& session, std::span<const std::string> files) {
  std::vector<TestCase> tests;
  for (const std::string& file : files) {
    const std::vector<SelectedFile> entries =
        Gather(session, session.options().origin.directory / file, 1);
    if (!entries.back().failure.empty()) throw Error(Join(entries.back().failure, "\n"));
    const bool plain = std::ranges::all_of(entries, [](const SelectedFile& entry) {
      return std::ranges::equal(entry.tests, entry.file->blocks(), {}, &Test::block, &Test::block);
    });
    for (const SelectedFile& entry : entries) {
      auto next = entry.tests.begin();
      for (const std::string& id : IdsOf(file, entry)) {
        const Test& test = *next++;
        tests.push_back(
            {id, {id, test.title}, file, test.line, plain ? "plain" : "", test.title, test.tags});
        if (!entry.title_suffix.empty()) tests.back().names.push_back(file + "::" + test.title);
      }
    }
  }
  return tests;
}

std::vector<SelectedFile> ReadEntries(Session& session, const TestCase& of, std::size_t number) {
  const fs::path path = session.options().origin.directory / of.file;
  if (of.handle.empty()) return Gather(session, path, number);
  std::vector<SelectedFile> entries = ReadTestFile(session, path, number);
  for (SelectedFile& entry : entries) {
    entry.tests = entry.file->blocks();
    for (const Test& test : entry.tests) entry.names.push_back(test.name);
  }
  return entries;
}

// Keeps only the wanted tests of the entry, and appends their ids to `kept_ids`.
void KeepWanted(SelectedFile& entry, const std::vector<TestCase>& wanted, bool after_earlier,
                std::vector<std::string>& kept_ids) {
  const std::vector<std::string> ids = IdsOf(wanted.front().file, entry);
  const std::vector<Test> all = std::exchange(entry.tests, {});
  for (const TestCase& test : wanted) {
    const auto found = std::ranges::find(ids, test.id) - ids.begin();
    if (found == std::ssize(ids)) continue;
    const auto first = after_earlier ? 0 : found;
    entry.tests.insert(entry.tests.end(), all.begin() + first, all.begin() + found + 1);
    kept_ids.insert(kept_ids.end(), ids.begin() + first, ids.begin() + found + 1);
  }
}

TestResult RunTests(Session& session, const std::vector<TestCase>& wanted, bool after_earlier) {
  std::map<fs::path, std::vector<TestCase>> by_file;
  for (const TestCase& test : wanted) by_file[test.file].push_back(test);
  std::vector<SelectedFile> selection;
  ResultCollector collector(after_earlier);
  std::size_t number = 0;
  for (const auto& [file, tests] : by_file) {
    for (SelectedFile& entry : ReadEntries(session, tests.front(), ++number)) {
      if (!entry.failure.empty()) return {Outcome::kFailed, Indent(Join(entry.failure, "\n"), "")};
      KeepWanted(entry, tests, after_earlier, collector.ids);
      selection.push_back(std::move(entry));
    }
  }
  if (after_earlier) ApplyFilters(session.options().filters.criteria, selection, collector.ids);
  RunLog unsaved_log({});
  if (!collector.ids.empty()) RunFiles(session, selection, {&collector}, unsaved_log);
  return collector.result;
}

}  // namespace

std::string WorkerSettings::Packed() const {
  std::vector<std::string> fields{virtual_time ? "virtual" : "real", nounset ? "nounset" : "",
                                  prelude};
  fields.insert(fields.end(), shells.begin(), shells.end());
  return Pack(fields);
}

std::string Work(std::span<const std::string> args, ToolModelFactory make_model) {
  const auto settings = args.size() < 4 ? std::nullopt : Unpack(args[1]);
  if (!settings || settings->size() < 3)
    throw Error(std::string(kWorker) + " is for whelk's own use");
  const bool after_earlier = args[0] == "run-up-to";
  Options options{.abort = !after_earlier,
                  .virtual_time = (*settings)[0] == "virtual",
                  .shells = {settings->begin() + 3, settings->end()},
                  .nounset = !(*settings)[1].empty(),
                  .prelude = (*settings)[2]};
  options.make_model = std::move(make_model);
  options.keep_temp_dir = true;  // The caller removes the whole of TMPDIR.
  options.start_ahead = false;   // Other workers use the other processors.
  if (!args[2].empty()) options.sources.setup_suite = options.origin.directory / args[2];
  if (after_earlier) options.filters.criteria = TestCriteria::FromWords(args.subspan(4));
  Session session(options);
  if (args[0] == "list") return PackTests(ListTests(session, args.subspan(3)));
  const auto tests = UnpackTests(args[3]).value_or(std::vector<TestCase>{});
  return PackResult(RunTests(session, tests, after_earlier));
}

}  // namespace whelk::bats
