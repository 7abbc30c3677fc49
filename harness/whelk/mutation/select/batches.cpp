#include <algorithm>
#include <set>
#include <utility>

#include <whelk/mutation/select/batches.hpp>

namespace whelk {
namespace {

std::vector<Batch> AllBatches(const std::vector<Candidate>& candidates) {
  // Long batches save test runs, but many short batches balance the jobs and the shards better.
  const std::size_t longest = std::clamp<std::size_t>(candidates.size() / 24, 1, 8);
  std::vector<Batch> batches;
  for (std::size_t begin = 0; begin < candidates.size(); begin = batches.back().end) {
    const std::size_t size = candidates[begin].mutant.generated() ? longest : 1;
    batches.push_back({begin, std::min(begin + size, candidates.size())});
  }
  return batches;
}

}  // namespace

// All machines must compute the same shards, so costs are estimated from test names and never from
// times. Batches with similar test names cost about the same, so they are assigned consecutively,
// each to the shard with the least work.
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
