#include <gmock/gmock.h>

#include <whelk/mutation/select/batches.hpp>

namespace whelk {
namespace {

std::vector<std::size_t> Share(const std::vector<std::vector<std::string>>& killers, Shard shard) {
  std::vector<Candidate> candidates(killers.size());
  for (std::size_t at = 0; at < candidates.size(); ++at) candidates[at].killed_by = killers[at];
  std::vector<std::size_t> taken;
  for (const Batch& batch : BatchesOf(candidates, shard)) taken.push_back(batch.begin);
  return taken;
}

TEST(Batches, ShardsGetAsManyTestsAndAsManyOfEachKind) {
  EXPECT_THAT(Share({{"slow"}, {"quick"}, {"slow"}, {"quick"}}, {1, 2}),
              testing::ElementsAre(0, 1));
  EXPECT_THAT(Share({{"a", "b", "c"}, {"d"}, {"e"}, {"f"}}, {2, 2}), testing::ElementsAre(1, 2, 3));
}

TEST(Batches, ThereMayBeMoreShardsThanMutants) {
  EXPECT_THAT(Share({{"a"}, {}}, {2, 1'000'000'000'000}), testing::ElementsAre(0));
  EXPECT_THAT(Share({{"a"}, {}}, {3, 3}), testing::IsEmpty());
}

}  // namespace
}  // namespace whelk
