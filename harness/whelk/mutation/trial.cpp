#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <whelk/mutation/trial.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

using std::chrono::nanoseconds;

constexpr int kAllowedSlowdown = 10;

class Trial {
 public:
  Trial(const Mutant& mutant, TestBench& bench, nanoseconds min_timeout, std::size_t worker)
      : bench_(bench), min_timeout_(min_timeout), worker_(worker), result_{.mutant = mutant} {}

  MutantResult Judge(std::span<const std::string> names) && {
    const auto start = std::chrono::steady_clock::now();
    result_.verdict = Verdict::kKilled;
    for (const std::string& name : names) {
      const Verdict verdict = JudgeName(name);
      if (verdict != Verdict::kKilled && result_.verdict != Verdict::kSurvived) {
        result_.verdict = verdict;
      }
    }
    if (result_.verdict == Verdict::kSurvived) TryOtherTests();
    result_.duration = std::chrono::steady_clock::now() - start;
    return std::move(result_);
  }

 private:
  const std::string& Id(std::size_t test) const { return bench_.tests()[test].id; }

  nanoseconds Limit(const TestResult& baseline) const {
    const auto scaled =
        std::chrono::floor<std::chrono::seconds>(baseline.duration * kAllowedSlowdown);
    return std::max<nanoseconds>(min_timeout_, scaled);
  }

  TestResult Mutated(std::size_t test, nanoseconds limit) {
    ++result_.tests_run;
    return bench_.Run(test, result_.mutant, limit, worker_);
  }

  // Two names may stand for one test, which still runs once.
  const TestResult& NamedResult(std::size_t test) {
    if (const auto known = named_.find(test); known != named_.end()) return known->second;
    TestResult result = bench_.Baseline(test, worker_);
    if (result.outcome == Outcome::kPassed) result = Mutated(test, Limit(result));
    if (result.outcome == Outcome::kFailed) result_.killed_by.push_back(Id(test));
    return named_[test] = std::move(result);
  }

  Verdict JudgeName(const std::string& name) {
    Verdict verdict = Verdict::kSurvived;
    bool passed = false;
    std::string reason;
    for (const std::size_t test : bench_.Find(name)) {
      const TestResult& result = NamedResult(test);
      const std::string output = Indent(LastLines(result.output, 5), "  ");
      switch (result.outcome) {
        case Outcome::kFailed:
          return Verdict::kKilled;
        case Outcome::kPassed:
          passed = true;
          break;
        case Outcome::kSkipped:
          reason += fmt::format("{} is skipped, which kills nothing\n", Id(test));
          break;
        case Outcome::kCrashed:
          reason += fmt::format("{} crashes, which kills nothing\n{}", Id(test), output);
          break;
        case Outcome::kTimedOut:
          verdict = Verdict::kTimeout;
          reason += fmt::format("{} is still running after {}\n", Id(test),
                                Seconds(Limit(bench_.Baseline(test, worker_))));
          break;
      }
    }
    if (passed && verdict == Verdict::kSurvived) result_.reason += name + " still passes\n";
    result_.reason += reason;
    return verdict;
  }

  // Most tests pass, so the baseline is asked for only when one does not.
  Outcome ChangedOutcome(std::size_t test) {
    const Outcome outcome = Mutated(test, min_timeout_).outcome;
    if (outcome != Outcome::kFailed && outcome != Outcome::kTimedOut) return outcome;
    const TestResult baseline = bench_.Baseline(test, worker_);
    if (baseline.outcome != Outcome::kPassed) return Outcome::kSkipped;
    const bool hurried = outcome == Outcome::kTimedOut && Limit(baseline) > min_timeout_;
    return hurried ? Mutated(test, Limit(baseline)).outcome : outcome;
  }

  void TryOtherTests() {
    std::vector<std::string> failing;
    std::string unfinished;
    for (std::size_t test = 0; test < bench_.tests().size() && unfinished.empty(); ++test) {
      if (named_.contains(test)) continue;
      const Outcome outcome = ChangedOutcome(test);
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

  TestBench& bench_;
  nanoseconds min_timeout_;
  std::size_t worker_;
  MutantResult result_;
  std::map<std::size_t, TestResult> named_;
};

}  // namespace

MutantResult TryMutant(const Mutant& mutant, std::span<const std::string> names, TestBench& bench,
                       nanoseconds min_timeout, std::size_t worker) {
  return Trial(mutant, bench, min_timeout, worker).Judge(names);
}

}  // namespace whelk
