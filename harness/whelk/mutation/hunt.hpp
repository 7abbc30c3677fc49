// Gives generated mutants their verdicts.
#pragma once

#include <cstddef>
#include <vector>

#include <whelk/mutation/reach.hpp>

namespace whelk {

// Tries the mutants of one batch, in order.
class Hunt {
 public:
  Hunt(TestBench& bench, const Reach& reach, std::size_t worker)
      : bench_(bench), reach_(reach), worker_(worker) {}

  // Runs the tests that could notice the mutant, up to the first that does.
  MutantResult Try(const Candidate& candidate);

 private:
  TestBench& bench_;
  const Reach& reach_;
  std::size_t worker_;
  // The latest last.
  std::vector<std::size_t> killers_;
};

}  // namespace whelk
