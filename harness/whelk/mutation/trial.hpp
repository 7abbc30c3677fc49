// Gives one named mutant its verdict.
#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>

#include <whelk/mutation/test_bench.hpp>
#include <whelk/suite/mutation_events.hpp>

namespace whelk {

// The mutant is killed if, for each of `names`, a test that answers to it passes unmutated and
// fails mutated. If it survives, the other tests are tried as well, to say which of them fail.
//
// A mutated test may take ten times as long as it did unmutated, or `min_timeout` if that is more.
MutantResult TryMutant(const Mutant& mutant, std::span<const std::string> names, TestBench& bench,
                       std::chrono::nanoseconds min_timeout, std::size_t worker);

}  // namespace whelk
