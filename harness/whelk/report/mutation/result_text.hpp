// The words that the reporters share.
#pragma once

#include <string>
#include <string_view>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/score.hpp>
#include <whelk/report/mutation/position.hpp>

namespace whelk {

// As Printable, but CRLF is a newline.
std::string Readable(std::string_view bytes);

// The whole lines that a mutant touches, as readable text and without the last newline. They are
// `before + removed + after` unmutated, and `before + added + after` mutated.
struct Excerpt {
  std::string before{};
  std::string removed{};
  std::string added{};
  std::string after{};
};
Excerpt ExcerptOf(const Mutant& mutant);

// Printable lines on a mutant that was not killed: its place, its change, the reason, and a few of
// the tests that reach it.
std::string DescribeFinding(const MutantResult& result);

// One line, without a newline, that names a flaky test and the consequence.
std::string DescribeFlakyTest(const FlakyTest& test);

// "8 killed, 1 survived".
std::string DescribeVerdicts(const Score& score);

// "87.5%". Rounded down, so that only a perfect score reads 100%.
std::string Percentage(double percent);

// "fails", "crashes" or "times out". Empty for a pass or a skip.
std::string_view FailureVerb(Outcome outcome);

}  // namespace whelk
