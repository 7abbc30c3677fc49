#include <algorithm>

#include <fmt/core.h>

#include <whelk/bats/bats_suite.hpp>
#include <whelk/bats/execution.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

std::string IdOf(const fs::path& file, const bats::Test& test) {
  return file.string() + "::" + test.title;
}

// The test's result, or that of a hook which failed around it.
class ResultTaker : public RunListener {
 public:
  void OnResult(const TestReport& report) override {
    if (result.outcome == Outcome::kCrashed || report.failed()) result.outcome = report.outcome;
    // $BATS_TEST_TIMEOUT is the test's own verdict, unlike the time limit of the run.
    if (result.outcome == Outcome::kTimedOut) result.outcome = Outcome::kFailed;
    result.output += Indent(Join(report.details, "\n"), "") + report.skip_reason;
  }

  TestResult result;
};

}  // namespace

BatsSuite::BatsSuite(const fs::path& path, const fs::path& project_root, bool virtual_time)
    : name_(path), virtual_time_(virtual_time) {
  if (!fs::exists(path)) throw Error(name_ + " does not exist");
  sources_ = bats::FindSources({{name_}}, /*recursive=*/true);
  if (sources_.files.empty()) throw Error(name_ + " holds no .bats file");
  const auto make_relative = [&](fs::path& file) {
    file = fs::canonical(file.parent_path()) / file.filename();
    if (!IsWithin(file, project_root)) {
      throw Error(
          fmt::format("{} lies outside the project {}, so it would not test the mutated copy; run "
                      "whelk from a folder above both",
                      file.string(), project_root.string()));
    }
    file = file.lexically_relative(project_root);
  };
  std::ranges::for_each(sources_.files, make_relative);
  if (!sources_.setup_suite.empty()) make_relative(sources_.setup_suite);
}

bool BatsSuite::Takes(const fs::path& path) {
  return path.extension() == ".bats" || fs::is_directory(path);
}

bats::Options BatsSuite::OptionsFor(const RunContext& context) const {
  bats::Options options{
      .origin = CommandIn(context, {}), .virtual_time = virtual_time_, .advise = false};
  if (!sources_.setup_suite.empty())
    options.sources.setup_suite = context.root / sources_.setup_suite;
  options.deadline = RealClock::now() + context.time_limit;
  return options;
}

std::vector<TestCase> BatsSuite::List(const RunContext& context) const {
  bats::Session session(OptionsFor(context));
  std::vector<TestCase> tests;
  const std::scoped_lock lock(mutex_);
  for (const fs::path& file : sources_.files) {
    const bats::Part& part = gathered_[file] =
        bats::Gather(session, context.root / file, gathered_.size() + 1);
    ThrowIfInterrupted();
    if (!part.failure.empty()) {
      throw Error(fmt::format(
          "cannot list the tests of {}:\n{}", file.string(),
          Indent(ReplaceAll(Join(part.failure, "\n"), context.root.string() + '/', ""), "  ")));
    }
    for (const bats::Test& test : part.tests) {
      tests.push_back({IdOf(file, test), {IdOf(file, test), test.title}, file, test.line});
    }
  }
  return tests;
}

TestResult BatsSuite::Run(const TestCase& test, const RunContext& context) const {
  const auto start = RealClock::now();
  bats::Session session(OptionsFor(context));
  std::unique_lock lock(mutex_);
  bats::Part part = gathered_.at(test.file);
  lock.unlock();

  // The mutant may be in the test file itself, and then its tests may have moved.
  const fs::path path = context.root / test.file;
  const auto fresh = std::make_shared<bats::TestFile>(path, ReadFile(path));
  if (fresh->lines() != part.file->lines()) part = bats::Gather(session, path, part.number);
  part.file = fresh;
  std::erase_if(part.tests,
                [&](const bats::Test& each) { return IdOf(test.file, each) != test.id; });

  ResultTaker taker;
  bats::RunLog unkept({});
  if (!part.tests.empty()) bats::RunParts(session, {&part, 1}, {&taker}, unkept);
  ThrowIfInterrupted();
  if (RealClock::now() >= session.options().deadline) taker.result.outcome = Outcome::kTimedOut;
  taker.result.duration = RealClock::now() - start;
  return taker.result;
}

}  // namespace whelk
