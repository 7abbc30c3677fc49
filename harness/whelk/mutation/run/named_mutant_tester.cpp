#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include <whelk/mutation/run/copy_hints.hpp>
#include <whelk/mutation/run/named_mutant_tester.hpp>
#include <whelk/mutation/score.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

using std::chrono::nanoseconds;

// The verdict of a survivor is known before the other tests run, and should not wait for a large
// suite.
constexpr std::size_t kMostOtherTests = 100;

class NamedMutantTester {
 public:
  NamedMutantTester(const Mutant& mutant, TestExecutor& executor, std::size_t worker)
      : executor_(executor), worker_(worker), result_{.mutant = mutant, .cached = true} {}

  MutantResult Run(std::span<const std::string> names) && {
    result_.verdict = Verdict::kKilled;
    for (const std::string& name : names) {
      const Verdict verdict = VerdictForName(name);
      if (verdict != Verdict::kKilled && result_.verdict != Verdict::kSurvived) {
        result_.verdict = verdict;
      }
    }
    if (result_.verdict == Verdict::kSurvived) {
      ExplainUnopenedSource();
      TryOtherTests();
    }
    result_.cached = result_.cached && result_.tests_run > 0;
    return std::move(result_);
  }

 private:
  const std::string& Id(std::size_t test) const { return executor_.tests()[test].id; }

  nanoseconds Limit(const TestResult& baseline) const {
    return TimeLimit(baseline, executor_.setup().project, /*generated=*/false);
  }

  TestRun Count(TestRun run) {
    AddRunCost(result_, run, 1);
    return run;
  }

  // A test runs only once, even if two names refer to it.
  const TestRun& NamedResult(std::size_t test) {
    if (const auto known = named_.find(test); known != named_.end()) return known->second;
    TestRun result = executor_.Baseline(test, worker_);
    if (result.outcome == Outcome::kPassed)
      result = Count(executor_.RunMutated(test, result_.mutant, Limit(result), worker_));
    if (result.outcome == Outcome::kFailed && result.doubt == TestRun::Doubt::kNone) {
      result_.killed_by.push_back(Id(test));
    }
    return named_[test] = std::move(result);
  }

  Verdict VerdictForName(const std::string& name) {
    Verdict verdict = Verdict::kSurvived;
    bool passed = false;
    std::string reason;
    for (const std::size_t test : executor_.catalog().Find(name)) {
      const TestRun& result = NamedResult(test);
      if (result.doubt != TestRun::Doubt::kNone) {
        verdict = Verdict::kFlaky;
        reason += DescribeDoubt(Id(test), result.doubt);
        continue;
      }
      const std::string output = Indent(LastLines(result.output, 5), "  ");
      switch (result.outcome) {
        case Outcome::kFailed:
          return Verdict::kKilled;
        case Outcome::kPassed:
          passed = true;
          reason += DescribeUnenforcedChecks(result, {test}, executor_, worker_);
          break;
        case Outcome::kSkipped:
          reason += fmt::format("{} is skipped, which does not count as a kill\n", Id(test));
          break;
        case Outcome::kCrashed:
          reason += fmt::format("{} crashes, which does not count as a kill\n{}", Id(test), output);
          break;
        case Outcome::kTimedOut:
          verdict = Verdict::kTimeout;
          reason += result.excess.empty()
                        ? fmt::format("{} is still running after {}\n", Id(test),
                                      Seconds(Limit(executor_.Baseline(test, worker_))))
                        : fmt::format("{} {}\n", Id(test), result.excess);
          break;
      }
    }
    if (passed && verdict == Verdict::kSurvived) result_.reason += name + " still passes\n";
    result_.reason += reason;
    return verdict;
  }

  void ExplainUnopenedSource() {
    const std::string name = ContentName(executor_.manifest(), "./" + result_.mutant.file.string());
    std::vector<TreeUse> uses;
    for (const std::size_t test : std::views::keys(named_)) {
      TestRun baseline = executor_.Baseline(test, worker_);
      if (baseline.use.unknown || baseline.use.opened.contains(name)) return;
      if (baseline.outcome == Outcome::kPassed) uses.push_back(std::move(baseline.use));
    }
    if (!uses.empty()) result_.reason += SourceNotRunHint(name, uses);
  }

  // Returns the other tests that are listed nearest to the first named one, in the order of the
  // list.
  std::vector<std::size_t> OtherTestsToTry() const {
    std::vector<std::size_t> tests;
    for (std::size_t test = 0; test < executor_.tests().size(); ++test) {
      if (!named_.contains(test)) tests.push_back(test);
    }
    const std::size_t named = named_.empty() ? 0 : named_.begin()->first;
    std::ranges::stable_sort(
        tests, {}, [&](std::size_t test) { return std::max(test, named) - std::min(test, named); });
    tests.resize(std::min(tests.size(), kMostOtherTests));
    std::ranges::sort(tests);
    return tests;
  }

  void TryOtherTests() {
    const std::vector<std::size_t> tests = OtherTestsToTry();
    std::vector<std::string> failing;
    std::string unfinished;
    if (const std::size_t others = executor_.tests().size() - named_.size(); tests.size() < others)
      unfinished =
          fmt::format("only the nearest {} of {} other tests were tried\n", tests.size(), others);
    for (const std::size_t test : tests) {
      const Outcome outcome = Count(RunAnyTest(test, result_.mutant, executor_, worker_)).outcome;
      if (outcome == Outcome::kFailed) failing.push_back(Id(test));
      // Each of the remaining tests might take just as long.
      if (outcome == Outcome::kTimedOut) {
        unfinished = Id(test) + " times out, so the tests after it were not tried\n";
        break;
      }
    }
    if (!failing.empty()) {
      result_.reason += "other tests that fail:\n" + Indent(Join(failing, "\n"), "  ");
    } else if (unfinished.empty()) {
      result_.reason += "no other test fails\n";
    }
    result_.reason += unfinished;
  }

  TestExecutor& executor_;
  std::size_t worker_;
  MutantResult result_;
  std::map<std::size_t, TestRun> named_;
};

}  // namespace

TestRun RunAnyTest(std::size_t test, const Mutant& mutant, TestExecutor& executor,
                   std::size_t worker) {
  const TestRun baseline = executor.Baseline(test, worker);
  TestRun run{{Outcome::kSkipped}};
  run.cached = true;
  if (baseline.outcome != Outcome::kPassed) return run;
  const nanoseconds limit = TimeLimit(baseline, executor.setup().project, /*generated=*/false);
  run = executor.RunMutated(test, mutant, limit, worker);
  if (run.doubt != TestRun::Doubt::kNone) run.outcome = Outcome::kSkipped;
  return run;
}

std::string DescribeDoubt(const std::string& test, TestRun::Doubt doubt) {
  if (doubt == TestRun::Doubt::kFlakyTest) return FlakyTestReason(test);
  return test +
         " both passed and failed with this mutant: the test is flaky, or the mutant makes it so\n";
}

std::string DescribeUnenforcedChecks(const TestResult& mutated,
                                     const std::vector<std::size_t>& tests, TestExecutor& executor,
                                     std::size_t worker) {
  std::vector<std::string> lines = Lines(mutated.unenforced);
  for (auto test = tests.begin(); test != tests.end() && !lines.empty(); ++test) {
    for (const std::string& usual : Lines(executor.Baseline(*test, worker).unenforced))
      std::erase(lines, usual);
  }
  return Indent(Join(lines, "\n"), "");
}

MutantResult TryNamedMutant(const Mutant& mutant, std::span<const std::string> names,
                            TestExecutor& executor, std::size_t worker) {
  return NamedMutantTester(mutant, executor, worker).Run(names);
}

void AddRunCost(MutantResult& result, const TestRun& run, std::size_t tests) {
  result.tests_run += tests;
  result.duration += run.duration;
  result.cached = result.cached && run.cached;
}

}  // namespace whelk
