// Decides whether a test failed because of a mutant, or because of chance or the machine.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include <whelk/mutation/run/test_run.hpp>

namespace whelk {

// How long a mutated test may take: ten times as long as it took unmutated, or the project's
// `min_timeout` if that is longer.
std::chrono::nanoseconds TimeLimit(const TestResult& baseline, const Project& project,
                                   bool generated);

// Runs a test again, within a time limit.
using RepeatRun = std::function<TestRun(std::chrono::nanoseconds time_limit, Concurrency)>;

// The durations of unmutated runs that passed, by test. Failures that all came before the first of
// these runs can share them.
using PassedControls = std::map<std::size_t, std::chrono::nanoseconds>;

// A failure is confirmed if the test then passes unmutated, and then fails in the same way again.
// One period of trouble, such as a full disk or a load spike, cannot produce that sequence.
// Several threads may use one confirmer at once.
class FailureConfirmer {
 public:
  // `workers_can_collide` means that parallel tests share paths and ports. The decisive runs are
  // then exclusive.
  explicit FailureConfirmer(bool workers_can_collide) : workers_can_collide_(workers_can_collide) {}

  bool workers_can_collide() const { return workers_can_collide_; }
  Concurrency decisive_concurrency() const {
    return workers_can_collide_ ? Concurrency::kExclusive : Concurrency::kShared;
  }

  // `failure` is a run of `mutated` that failed, crashed or exceeded `time_limit`, in a test that
  // has passed unmutated. Returns the result to use, whose `doubt` is set if there is none.
  TestRun Confirm(std::size_t test, TestRun failure, std::chrono::nanoseconds time_limit,
                  const RepeatRun& mutated, const RepeatRun& unmutated,
                  PassedControls* shared = nullptr);

  // Runs an unmutated test several times, and marks it as flaky if one run does not pass.
  void CheckStability(std::size_t test, std::chrono::nanoseconds time_limit,
                      const RepeatRun& unmutated);

  // Records that a test which has passed unmutated has also had this other result unmutated.
  void MarkFlaky(std::size_t test, const TestRun& failure);

  bool IsFlaky(std::size_t test) const;

  // The flaky tests, each with the output of its unmutated failure.
  std::map<std::size_t, std::string> flaky_tests() const;

 private:
  TestRun Repeat(std::size_t test, TestRun failure, std::chrono::nanoseconds time_limit,
                 const RepeatRun& mutated, const RepeatRun& unmutated, PassedControls& controls);
  bool IsFirstFailure(std::size_t test);

  bool workers_can_collide_;
  mutable std::mutex mutex_;
  std::map<std::size_t, std::string> flaky_;
  std::set<std::size_t> has_failed_;
  std::map<std::size_t, std::size_t> stability_checks_;
};

}  // namespace whelk
