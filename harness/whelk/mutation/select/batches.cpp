#include <algorithm>
#include <set>
#include <utility>

#include <whelk/mutation/select/batches.hpp>

namespace whelk {
namespace {

std::vector<Batch> AllBatches(const std::vector<Candidate>& candidates) {
  // Long batches save test runs, and many keep the jobs and the shards even.
  const std::size_t longest = std::clamp<std::size_t>(candidates.size() / 24, 1, 8);
  std::vector<Batch> batches;
  for (std::size_t begin = 0; begin < candidates.size(); begin = batches.back().end) {
    const std::size_t size = candidates[begin].mutant.generated() ? longest : 1;
    batches.push_back({begin, std::min(begin + size, candidates.size())});
  }
  return batches;
}

}  // namespace

// Machines must agree without asking each other, so a cost is a guess from names and never a time.
// Tests with like names cost alike, so they are dealt one after another, each to the lightest
// shard.
std::vector<Batch> BatchesOf(const std::vector<Candidate>& candidates, Shard shard) {
  std::vector<Batch> batches = AllBatches(candidates);
  const auto killers = [&](const Batch& batch) -> const auto& {
    return candidates[batch.begin].killed_by;
  };
  std::ranges::stable_sort(batches, {}, killers);

  std::set<std::pair<std::size_t, std::size_t>> by_load;
  for (std::size_t number = 1; number <= std::min(shard.count, batches.size()); ++number) {
    by_load.emplace(0, number);
  }
  std::vector<Batch> taken;
  for (const Batch& batch : batches) {
    const auto [load, number] = by_load.extract(by_load.begin()).value();
    by_load.emplace(load + std::max(killers(batch).size(), batch.end - batch.begin), number);
    if (number == shard.number) taken.push_back(batch);
  }
  std::ranges::sort(taken, {}, &Batch::begin);
  return taken;
}

}  // namespace whelk
