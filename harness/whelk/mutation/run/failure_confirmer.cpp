#include <algorithm>

#include <whelk/mutation/run/failure_confirmer.hpp>

namespace whelk {
namespace {

constexpr int kAllowedSlowdown = 10;

// A test that fails one time in five passes a whole check about one time in nine.
constexpr std::size_t kRunsInStabilityCheck = 10;
constexpr std::size_t kMostStabilityChecks = 3;

// A test may fail, time out and crash in turn. After this many attempts its results are mixed.
constexpr std::size_t kMostAttempts = 3;

// An unmutated run must be able to finish on a machine that has become much slower.
std::chrono::nanoseconds UnmutatedLimit(std::chrono::nanoseconds time_limit) {
  return time_limit * 20;
}

}  // namespace

std::chrono::nanoseconds TimeLimit(const TestResult& baseline, const Project& project,
                                   bool generated) {
  // Many generated mutants loop forever, and each of those takes its whole limit.
  const std::chrono::seconds usual(generated ? 3 : 20);
  const auto scaled =
      std::chrono::floor<std::chrono::seconds>(baseline.duration * kAllowedSlowdown);
  return std::max<std::chrono::nanoseconds>(project.min_timeout.value_or(usual), scaled);
}

TestRun FailureConfirmer::Confirm(std::size_t test, TestRun failure,
                                  std::chrono::nanoseconds time_limit, const RepeatRun& mutated,
                                  const RepeatRun& unmutated, PassedControls* shared) {
  PassedControls own;
  const bool only_slow = failure.outcome == Outcome::kTimedOut && failure.excess.empty();
  TestRun result = IsFlaky(test) ? std::move(failure)
                                 : Repeat(test, std::move(failure), time_limit, mutated, unmutated,
                                          shared != nullptr ? *shared : own);
  // A timeout that does not repeat was caused by load, which is not the test's fault.
  if (!WentWrong(result.outcome) && !only_slow) {
    CheckStability(test, time_limit, unmutated);
    // If workers can collide, only the exclusive result counts.
    if (!workers_can_collide_) result.doubt = TestRun::Doubt::kMixedResults;
  }
  if (IsFlaky(test)) result.doubt = TestRun::Doubt::kFlakyTest;
  return result;
}

TestRun FailureConfirmer::Repeat(std::size_t test, TestRun failure,
                                 std::chrono::nanoseconds time_limit, const RepeatRun& mutated,
                                 const RepeatRun& unmutated, PassedControls& controls) {
  // Any other outcome may come from load, which only a new unmutated run can measure.
  if (failure.outcome != Outcome::kFailed) controls.erase(test);
  // A test that fails on every second run would produce the confirming sequence by itself.
  if (failure.outcome == Outcome::kFailed && IsFirstFailure(test)) {
    failure = mutated(time_limit, Concurrency::kShared);
    if (!WentWrong(failure.outcome)) return failure;
    controls.erase(test);
  }
  for (std::size_t attempt = 0; attempt < kMostAttempts; ++attempt) {
    if (attempt > 0 || !controls.contains(test)) {
      TestRun control = unmutated(UnmutatedLimit(time_limit), Concurrency::kShared);
      if (control.outcome != Outcome::kPassed && workers_can_collide_) {
        control = unmutated(UnmutatedLimit(time_limit), decisive_concurrency());
      }
      if (control.outcome != Outcome::kPassed) {
        MarkFlaky(test, control);
        return failure;
      }
      controls[test] = control.duration;
    }
    // The unmutated run shows how fast the machine is now.
    TestRun again =
        mutated(std::max(time_limit, controls.at(test) * kAllowedSlowdown), decisive_concurrency());
    if (again.outcome == failure.outcome || !WentWrong(again.outcome)) return again;
    failure = std::move(again);
  }
  failure.doubt = TestRun::Doubt::kMixedResults;
  return failure;
}

void FailureConfirmer::CheckStability(std::size_t test, std::chrono::nanoseconds time_limit,
                                      const RepeatRun& unmutated) {
  {
    const std::scoped_lock lock(mutex_);
    if (++stability_checks_[test] > kMostStabilityChecks) return;
  }
  for (std::size_t count = 0; count < kRunsInStabilityCheck && !IsFlaky(test); ++count) {
    const TestRun run = unmutated(UnmutatedLimit(time_limit), decisive_concurrency());
    if (run.outcome != Outcome::kPassed) MarkFlaky(test, run);
  }
}

void FailureConfirmer::MarkFlaky(std::size_t test, const TestRun& failure) {
  const std::scoped_lock lock(mutex_);
  flaky_.try_emplace(test, failure.output);
}

bool FailureConfirmer::IsFlaky(std::size_t test) const {
  const std::scoped_lock lock(mutex_);
  return flaky_.contains(test);
}

std::map<std::size_t, std::string> FailureConfirmer::flaky_tests() const {
  const std::scoped_lock lock(mutex_);
  return flaky_;
}

bool FailureConfirmer::IsFirstFailure(std::size_t test) {
  const std::scoped_lock lock(mutex_);
  return has_failed_.insert(test).second;
}

}  // namespace whelk
