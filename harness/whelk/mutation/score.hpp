// What the verdicts of a mutation run add up to.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// Whether the tests did their job: a kill, or the timeout of a generated mutant.
bool IsCaught(const MutantResult& result);

// Whether a person should look at it: it is neither caught nor ignored.
bool IsFinding(const MutantResult& result);

// A line that says why the failure of a flaky test does not count.
std::string FlakyTestReason(const std::string& test);

// If the mutant was caught by one of the flaky tests, returns its result without that catch.
std::optional<MutantResult> WithoutFlakyKill(const MutantResult& result,
                                             std::span<const FlakyTest> flaky);

class Score {
 public:
  void Add(const MutantResult& result);
  // Undoes the Add of a mutant that was caught.
  void Remove(const MutantResult& caught);

  // Of all mutants, named ones too.
  const std::map<Verdict, std::size_t>& verdicts() const { return verdicts_; }

  // The share of the generated mutants that were caught, not counting the ignored. Nothing if
  // there were none.
  std::optional<double> percent() const;

  // Every named mutant was killed, and percent() is at least `min_score`, which is by default 100.
  bool Passes(std::optional<double> min_score) const;

 private:
  std::map<Verdict, std::size_t> verdicts_;
  std::size_t caught_ = 0;
  std::size_t missed_ = 0;
  bool named_finding_ = false;
};

}  // namespace whelk
