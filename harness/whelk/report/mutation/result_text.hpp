// Describes mutants and verdicts in words, for all the mutation reports.
#pragma once

#include <string>
#include <string_view>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/score.hpp>
#include <whelk/report/mutation/mutation_run.hpp>
#include <whelk/report/mutation/position.hpp>

namespace whelk {

// Like Printable, but converts CRLF to a newline.
std::string Readable(std::string_view bytes);

// The whole lines that a mutant touches, as readable text without the last newline. The original is
// `before + removed + after`, and the mutated text is `before + added + after`.
struct Excerpt {
  std::string before{};
  std::string removed{};
  std::string added{};
  std::string after{};
};
Excerpt ExcerptOf(const Mutant& mutant);

// Describes a mutant that was not killed: its location, its change, the reason, and a few of the
// tests that reach it.
std::string DescribeFinding(const MutantResult& result);

// Describes a finding's change and the start of its reason in one line, without a newline.
std::string DescribeBriefly(const MutantResult& result);

// Counts the new, known and obsolete findings of a run that has a baseline, in one line.
std::string DescribeComparison(const MutationRun& run);

// One line, without a newline, that names a flaky test and the consequence.
std::string DescribeFlakyTest(const FlakyTest& test);

// Returns a text such as "8 killed, 1 survived".
std::string DescribeVerdicts(const Score& score);

// Returns a text such as "87.5%". The value is rounded down, so only a perfect score reads 100%.
std::string Percentage(double percent);

// Returns "fails", "crashes" or "times out". The text is empty for a pass or a skip.
std::string_view FailureVerb(Outcome outcome);

}  // namespace whelk
