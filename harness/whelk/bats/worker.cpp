#include <algorithm>

#include <whelk/bats/execution.hpp>
#include <whelk/bats/gather.hpp>
#include <whelk/bats/worker.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

std::string IdOf(const fs::path& file, const Test& test) {
  return file.string() + "::" + test.title;
}

// The result of the last test, unless a test or a hook failed.
class ResultTaker : public RunListener {
 public:
  void OnResult(const TestReport& report) override {
    // $BATS_TEST_TIMEOUT is the test's own verdict, unlike the time limit of the run.
    const bool failed = report.failed() || result.outcome == Outcome::kFailed;
    result.outcome = failed ? Outcome::kFailed : report.outcome;
    result.output += Indent(Join(report.details, "\n"), "") + report.skip_reason;
  }

  TestResult result;
};

// A file that declares just its `@test`s need not be gathered again, and their handles say so.
std::vector<TestCase> ListTests(Session& session, std::span<const std::string> files) {
  std::vector<TestCase> tests;
  for (const std::string& file : files) {
    const Part part = Gather(session, session.options().origin.directory / file, 1);
    if (!part.failure.empty()) throw Error(Join(part.failure, "\n"));
    const bool plain =
        std::ranges::equal(part.tests, part.file->blocks(), {}, &Test::block, &Test::block);
    for (const Test& test : part.tests) {
      const std::string id = IdOf(file, test);
      tests.push_back({id, {id, test.title}, file, test.line, plain ? "plain" : ""});
    }
  }
  return tests;
}

TestResult RunTest(Session& session, const TestCase& wanted, bool after_earlier) {
  const fs::path path = session.options().origin.directory / wanted.file;
  Part part;
  if (wanted.handle.empty()) {
    part = Gather(session, path, 1);
    if (!part.failure.empty()) return {Outcome::kFailed, Indent(Join(part.failure, "\n"), "")};
  } else {
    part = {std::make_shared<TestFile>(path, ReadFile(path)), 1};
    part.tests = part.file->blocks();
    for (const Test& test : part.tests) part.names.push_back(test.name);
  }
  const auto is_other = [&](const Test& test) { return IdOf(wanted.file, test) != wanted.id; };
  while (!part.tests.empty() && is_other(part.tests.back())) part.tests.pop_back();
  if (!after_earlier) std::erase_if(part.tests, is_other);

  ResultTaker taker;
  RunLog unkept({});
  if (!part.tests.empty()) RunParts(session, {&part, 1}, {&taker}, unkept);
  return taker.result;
}

}  // namespace

std::string Work(std::span<const std::string> args) {
  if (args.size() < 4) throw Error(std::string(kWorker) + " is for whelk's own use");
  // The caller removes the whole of TMPDIR.
  Options options{.abort = true, .virtual_time = args[1] == "virtual", .advise = false};
  options.keep_temp_dir = true;
  if (!args[2].empty()) options.sources.setup_suite = options.origin.directory / args[2];
  Session session(options);
  if (args[0] == "list") return PackTests(ListTests(session, args.subspan(3)));
  const TestCase test = UnpackTests(args[3]).value_or(std::vector<TestCase>{}).at(0);
  return PackResult(RunTest(session, test, args[0] == "run-up-to"));
}

}  // namespace whelk::bats
