// Cuts a roster into pieces of work, and deals them out to shards.
#pragma once

#include <cstddef>
#include <vector>

#include <whelk/mutation/select/mutant_selection.hpp>
#include <whelk/suite/shard.hpp>

namespace whelk {

// Neighbours in the roster, which are tried one after another so that each can start with the
// tests that killed the last.
struct Batch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Batches depend on the roster alone, so that results depend on neither jobs nor shards.
std::vector<Batch> BatchesOf(const std::vector<Candidate>& candidates, Shard shard);

}  // namespace whelk
