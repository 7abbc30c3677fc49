// Divides the selected mutants into batches, and assigns the batches to shards.
#pragma once

#include <cstddef>
#include <vector>

#include <whelk/mutation/select/mutant_selection.hpp>
#include <whelk/suite/shard.hpp>

namespace whelk {

// A range of consecutive mutants. One worker tries them in order, so that each mutant can start
// with the tests that killed the previous ones.
struct Batch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Batches depend only on the list of mutants, so results do not depend on the number of jobs or
// shards.
std::vector<Batch> BatchesOf(const std::vector<Candidate>& candidates, Shard shard);

}  // namespace whelk
