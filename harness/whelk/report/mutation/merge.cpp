#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/format.h>

#include <whelk/mutation/score.hpp>
#include <whelk/report/mutation/merge.hpp>
#include <whelk/report/mutation/mutation_json.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

struct StoredShard {
  std::string file;
  MutationRun run;
};

// The shards by their number.
using StoredShards = std::map<std::size_t, StoredShard>;

std::string ShardName(const Shard& shard) {
  return fmt::format("{}/{}", shard.number, shard.count);
}

// If two plans cannot belong to one run, returns the reason.
std::optional<std::string> PlanMismatch(const MutationPlan& one, const MutationPlan& other) {
  if (one.shard.count != other.shard.count) {
    return fmt::format("they are shards {} and {}", ShardName(one.shard), ShardName(other.shard));
  }
  if (one.fingerprint != other.fingerprint || one.all_mutants != other.all_mutants) {
    return "their sources, mutants or tests differ, or the flags that run the tests";
  }
  if (one.min_score != other.min_score) return "their --min-score differs";
  return std::nullopt;
}

void AddShard(StoredShards& shards, StoredShard shard) {
  const Shard place = shard.run.plan.shard;
  if (shard.run.untried() > 0) {
    throw Error(fmt::format(
        "{} is from a run that stopped with {} to try: it was interrupted, or its tests "
        "failed unmutated; run it again",
        shard.file, Count(shard.run.untried(), "mutant")));
  }
  if (!shards.empty()) {
    const StoredShard& first = shards.begin()->second;
    if (const auto why = PlanMismatch(first.run.plan, shard.run.plan)) {
      throw Error(fmt::format(
          "{} and {} are not shards of the same run: {}; run each shard on the same commit, with "
          "the same arguments",
          first.file, shard.file, *why));
    }
  }
  if (const auto duplicate = shards.find(place.number); duplicate != shards.end()) {
    throw Error(fmt::format("shard {} is repeated, in {} and {}; give each shard once",
                            ShardName(place), duplicate->second.file, shard.file));
  }
  shards.emplace(place.number, std::move(shard));
}

void RefuseMissingShards(const StoredShards& shards) {
  constexpr std::size_t kShardsNamed = 20;
  const std::size_t count = shards.begin()->second.run.plan.shard.count;
  const std::size_t missing = count - shards.size();
  if (missing == 0) return;
  std::vector<std::string> names;
  for (std::size_t number = 1; names.size() < std::min(missing, kShardsNamed); ++number) {
    if (!shards.contains(number)) names.push_back(ShardName({number, count}));
  }
  if (missing > names.size()) names.push_back(fmt::format("and {} more", missing - names.size()));
  throw Error(fmt::format("missing {} {}; give the report of every shard",
                          missing == 1 ? "shard" : "shards", Join(names, ", ")));
}

// A missing or duplicate mutant would make the score wrong.
void RefuseWrongMutants(const MutationRun& whole) {
  std::size_t index = 0;
  while (index < whole.results.size() && whole.results[index].index == index) ++index;
  if (index == whole.results.size() && index == whole.plan.all_mutants) return;
  throw Error(
      fmt::format("a report is damaged: together the reports do not contain each of {} exactly "
                  "once; run the shards again",
                  Count(whole.plan.all_mutants, "mutant")));
}

// Returns nothing if no shard had a baseline. The findings of a shard without one stay new.
std::optional<BaselineComparison> MergeComparisons(const StoredShards& shards) {
  std::optional<BaselineComparison> whole;
  std::map<std::string, ObsoleteEntry> obsolete;
  for (const auto& [number, shard] : shards) {
    const std::optional<BaselineComparison>& part = shard.run.comparison;
    if (!part) continue;
    if (!whole) whole = BaselineComparison{.file = part->file};
    whole->known.insert(part->known.begin(), part->known.end());
    for (const ObsoleteEntry& entry : part->obsolete) obsolete.emplace(entry.id, entry);
  }
  for (auto& [id, entry] : obsolete) whole->obsolete.push_back(std::move(entry));
  return whole;
}

}  // namespace

MutationRun MergeReports(std::span<const std::filesystem::path> files) {
  StoredShards shards;
  for (const std::filesystem::path& file : files) AddShard(shards, {file, ReadMutationJson(file)});
  RefuseMissingShards(shards);

  MutationRun whole{.plan = shards.at(1).run.plan, .comparison = MergeComparisons(shards)};
  whole.plan.shard = {};
  whole.plan.mutants = whole.plan.all_mutants;
  for (auto& [number, shard] : shards) {
    std::ranges::move(shard.run.results, std::back_inserter(whole.results));
    for (FlakyTest& test : shard.run.flaky_tests) {
      if (std::ranges::count(whole.flaky_tests, test.id, &FlakyTest::id) == 0) {
        whole.flaky_tests.push_back(std::move(test));
      }
    }
  }
  // A test that proved flaky in one shard may have caught mutants in another.
  for (MutantResult& result : whole.results) {
    if (auto revised = WithoutFlakyKill(result, whole.flaky_tests)) result = std::move(*revised);
  }
  std::ranges::sort(whole.results, {}, &MutantResult::index);
  RefuseWrongMutants(whole);
  return whole;
}

}  // namespace whelk
