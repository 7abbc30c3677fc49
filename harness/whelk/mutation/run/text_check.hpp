// Tells a test of a source's behaviour from a test of its text, such as a checksum or a grep.
#pragma once

#include <chrono>
#include <cstddef>

#include <whelk/mutation/run/coverage_index.hpp>

namespace whelk {

// Whether `test`, which fails with the generated mutant, fails only because the text of the source
// has changed. That is so if the test reads the source, and one of these holds:
//
// - It does not run the mutated statement.
// - It also fails when the original gains only a blank and a comment.
// - It passes with the mutant once the original lines are added to the file as data.
bool FailsBecauseOfText(std::size_t test, const Candidate& candidate, const CoverageIndex& coverage,
                        TestExecutor& executor, std::chrono::nanoseconds time_limit,
                        std::size_t worker);

}  // namespace whelk
