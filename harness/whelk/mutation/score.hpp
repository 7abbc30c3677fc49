// Computes the score of a mutation run, and whether the run passes.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// Whether the mutant was killed, or is a generated mutant that timed out.
bool IsCaught(const MutantResult& result);

// Whether the mutant needs a person's attention, because it is neither caught nor ignored.
bool IsFinding(const MutantResult& result);

// A line that says why the failure of a flaky test does not count.
std::string FlakyTestReason(const std::string& test);

// If the mutant was caught by one of the flaky tests, returns its result without that catch.
std::optional<MutantResult> WithoutFlakyKill(const MutantResult& result,
                                             std::span<const FlakyTest> flaky);

class Score {
 public:
  void Add(const MutantResult& result);

  // The number of mutants with each verdict, including named mutants.
  const std::map<Verdict, std::size_t>& verdicts() const { return verdicts_; }

  // The percentage of generated mutants that were caught, not counting ignored ones. Returns
  // nothing if there were none.
  std::optional<double> percent() const;

  // Whether every named mutant was killed, and percent() is at least `min_score` (by default 100).
  bool Passes(std::optional<double> min_score) const;

 private:
  std::map<Verdict, std::size_t> verdicts_;
  std::size_t caught_ = 0;
  std::size_t missed_ = 0;
  bool named_finding_ = false;
};

}  // namespace whelk
