#include <algorithm>
#include <map>
#include <utility>

#include <whelk/bats/exec/gather.hpp>
#include <whelk/bats/exec/suite_runner.hpp>
#include <whelk/bats/worker.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

// Returns an id for each test. `bats_test_function` may give two tests the same title.
std::vector<std::string> IdsOf(const fs::path& file, const std::vector<Test>& tests) {
  std::vector<std::string> ids;
  std::map<std::string, std::size_t> seen;
  for (const Test& test : tests) {
    ids.push_back(file.string() + "::" + test.title);
    if (const std::size_t count = ++seen[test.title]; count > 1)
      ids.back() += " #" + std::to_string(count);
  }
  return ids;
}

// Takes the result of the last test, unless a test or a hook failed. With `after_earlier`, the
// other tests run only to prepare for the last, so their failures do not count.
class ResultTaker : public RunListener {
 public:
  explicit ResultTaker(bool after_earlier) : after_earlier_(after_earlier) {}

  void OnResult(const TestReport& report) override {
    const bool is_hook = !report.duration;
    if (after_earlier_ && !is_hook) {
      result.by_test[ids[report.number - 1]] = report.failed() ? Outcome::kFailed : report.outcome;
      if (report.number < ids.size()) return;
    }
    if (report.failed() && result.culprit.empty() && report.number <= ids.size()) {
      result.culprit = ids[report.number - 1];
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

// If a file declares only its `@test` blocks, later runs need not execute it to find them. The
// tests' handles record that.
std::vector<TestCase> ListTests(Session& session, std::span<const std::string> files) {
  std::vector<TestCase> tests;
  for (const std::string& file : files) {
    const SelectedFile part = Gather(session, session.options().origin.directory / file, 1);
    if (!part.failure.empty()) throw Error(Join(part.failure, "\n"));
    const bool plain =
        std::ranges::equal(part.tests, part.file->blocks(), {}, &Test::block, &Test::block);
    auto next = part.tests.begin();
    for (const std::string& id : IdsOf(file, part.tests)) {
      const Test& test = *next++;
      tests.push_back({id, {id, test.title}, file, test.line, plain ? "plain" : ""});
    }
  }
  return tests;
}

SelectedFile ReadSelectedFile(Session& session, const TestCase& of, std::size_t number) {
  const fs::path path = session.options().origin.directory / of.file;
  if (of.handle.empty()) return Gather(session, path, number);
  SelectedFile part{std::make_shared<TestFile>(path, ReadFile(path)), number};
  part.tests = part.file->blocks();
  for (const Test& test : part.tests) part.names.push_back(test.name);
  return part;
}

TestResult RunTests(Session& session, const std::vector<TestCase>& wanted, bool after_earlier) {
  std::map<fs::path, std::vector<TestCase>> by_file;
  for (const TestCase& test : wanted) by_file[test.file].push_back(test);
  std::vector<SelectedFile> parts;
  ResultTaker taker(after_earlier);
  for (const auto& [file, tests] : by_file) {
    SelectedFile& part =
        parts.emplace_back(ReadSelectedFile(session, tests.front(), parts.size() + 1));
    if (!part.failure.empty()) return {Outcome::kFailed, Indent(Join(part.failure, "\n"), "")};
    const std::vector<Test> all = std::exchange(part.tests, {});
    const std::vector<std::string> ids = IdsOf(file, all);
    for (const TestCase& test : tests) {
      const auto found = std::ranges::find(ids, test.id) - ids.begin();
      if (found == std::ssize(ids)) continue;
      const auto first = after_earlier ? 0 : found;
      part.tests.insert(part.tests.end(), all.begin() + first, all.begin() + found + 1);
      taker.ids.insert(taker.ids.end(), ids.begin() + first, ids.begin() + found + 1);
    }
  }
  RunLog unkept({});
  if (!taker.ids.empty()) RunFiles(session, parts, {&taker}, unkept);
  return taker.result;
}

}  // namespace

std::string Work(std::span<const std::string> args) {
  if (args.size() < 4) throw Error(std::string(kWorker) + " is for whelk's own use");
  const bool after_earlier = args[0] == "run-up-to";
  Options options{.abort = !after_earlier, .virtual_time = args[1] == "virtual"};
  options.keep_temp_dir = true;  // The caller removes the whole of TMPDIR.
  options.start_ahead = false;   // Other workers use the other processors.
  if (!args[2].empty()) options.sources.setup_suite = options.origin.directory / args[2];
  Session session(options);
  if (args[0] == "list") return PackTests(ListTests(session, args.subspan(3)));
  const auto tests = UnpackTests(args[3]).value_or(std::vector<TestCase>{});
  return PackResult(RunTests(session, tests, after_earlier));
}

}  // namespace whelk::bats
