#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <whelk/mutation/named_mutant_tester.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

using std::chrono::nanoseconds;

constexpr int kAllowedSlowdown = 10;

class NamedMutantTester {
 public:
  NamedMutantTester(const Mutant& mutant, TestExecutor& executor, std::size_t worker)
      : executor_(executor), worker_(worker), result_{.mutant = mutant, .cached = true} {}

  MutantResult Judge(std::span<const std::string> names) && {
    result_.verdict = Verdict::kKilled;
    for (const std::string& name : names) {
      const Verdict verdict = JudgeName(name);
      if (verdict != Verdict::kKilled && result_.verdict != Verdict::kSurvived) {
        result_.verdict = verdict;
      }
    }
    if (result_.verdict == Verdict::kSurvived) TryOtherTests();
    result_.cached = result_.cached && result_.tests_run > 0;
    return std::move(result_);
  }

 private:
  const std::string& Id(std::size_t test) const { return executor_.tests()[test].id; }

  nanoseconds Limit(const TestResult& baseline) const {
    return TimeLimit(baseline, executor_.setup().project, /*generated=*/false);
  }

  TestRun Count(TestRun run) {
    Charge(result_, run, 1);
    return run;
  }

  // Two names may stand for one test, which still runs once.
  const TestRun& NamedResult(std::size_t test) {
    if (const auto known = named_.find(test); known != named_.end()) return known->second;
    TestRun result = executor_.Baseline(test, worker_);
    if (result.outcome == Outcome::kPassed)
      result = Count(executor_.Run(test, result_.mutant, Limit(result), worker_));
    if (result.outcome == Outcome::kFailed) result_.killed_by.push_back(Id(test));
    return named_[test] = std::move(result);
  }

  Verdict JudgeName(const std::string& name) {
    Verdict verdict = Verdict::kSurvived;
    bool passed = false;
    std::string reason;
    for (const std::size_t test : executor_.Find(name)) {
      const TestResult& result = NamedResult(test);
      const std::string output = Indent(LastLines(result.output, 5), "  ");
      switch (result.outcome) {
        case Outcome::kFailed:
          return Verdict::kKilled;
        case Outcome::kPassed:
          passed = true;
          reason += UnenforcedCatches(result, {test}, executor_, worker_);
          break;
        case Outcome::kSkipped:
          reason += fmt::format("{} is skipped, which kills nothing\n", Id(test));
          break;
        case Outcome::kCrashed:
          reason += fmt::format("{} crashes, which kills nothing\n{}", Id(test), output);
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

  void TryOtherTests() {
    std::vector<std::string> failing;
    std::string unfinished;
    for (std::size_t test = 0; test < executor_.tests().size() && unfinished.empty(); ++test) {
      if (named_.contains(test)) continue;
      const Outcome outcome =
          Count(ChangedOutcome(test, result_.mutant, executor_, worker_)).outcome;
      if (outcome == Outcome::kFailed) failing.push_back(Id(test));
      // Each of the rest might hang as long.
      if (outcome == Outcome::kTimedOut) {
        unfinished = Id(test) + " times out, so the tests after it were not tried\n";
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

nanoseconds TimeLimit(const TestResult& baseline, const Project& project, bool generated) {
  // Many generated mutants loop for ever, and each takes its whole limit.
  const std::chrono::seconds usual(generated ? 3 : 20);
  const auto scaled =
      std::chrono::floor<std::chrono::seconds>(baseline.duration * kAllowedSlowdown);
  return std::max<nanoseconds>(project.min_timeout.value_or(usual), scaled);
}

// Most tests pass, so the baseline is asked for only when one does not.
TestRun ChangedOutcome(std::size_t test, const Mutant& mutant, TestExecutor& executor,
                       std::size_t worker) {
  const Project& project = executor.setup().project;
  const nanoseconds least = TimeLimit({}, project, /*generated=*/false);
  TestRun result = executor.Run(test, mutant, least, worker);
  if (!WentWrong(result.outcome)) return result;
  const TestRun baseline = executor.Baseline(test, worker);
  const nanoseconds limit = TimeLimit(baseline, project, /*generated=*/false);
  if (baseline.outcome != Outcome::kPassed) {
    result.outcome = Outcome::kSkipped;
  } else if (executor.NeedsEarlierTests(test) ||
             (result.outcome == Outcome::kTimedOut && limit > least)) {
    result = executor.Run(test, mutant, limit, worker);
  }
  return result;
}

std::string UnenforcedCatches(const TestResult& mutated, const std::vector<std::size_t>& tests,
                              TestExecutor& executor, std::size_t worker) {
  std::vector<std::string> lines = Lines(mutated.unenforced);
  for (auto test = tests.begin(); test != tests.end() && !lines.empty(); ++test) {
    for (const std::string& usual : Lines(executor.Baseline(*test, worker).unenforced))
      std::erase(lines, usual);
  }
  return Indent(Join(lines, "\n"), "");
}

MutantResult TryMutant(const Mutant& mutant, std::span<const std::string> names,
                       TestExecutor& executor, std::size_t worker) {
  return NamedMutantTester(mutant, executor, worker).Judge(names);
}

void Charge(MutantResult& result, const TestRun& run, std::size_t tests) {
  result.tests_run += tests;
  result.duration += run.duration;
  result.cached = result.cached && run.cached;
}

}  // namespace whelk
