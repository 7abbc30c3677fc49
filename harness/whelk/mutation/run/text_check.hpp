// Tells a test of a source's behaviour from a test of its text, such as a checksum or a grep.
#pragma once

#include <chrono>
#include <cstddef>

#include <whelk/mutation/run/coverage_index.hpp>

namespace whelk {

// Whether `test`, which fails with the generated mutant, fails only because the text of the source
// has changed. It may run the test with up to two other versions of the source.
bool FailsBecauseOfText(std::size_t test, const Candidate& candidate, const CoverageIndex& coverage,
                        TestExecutor& executor, std::chrono::nanoseconds time_limit,
                        std::size_t worker);

}  // namespace whelk
