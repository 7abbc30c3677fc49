// Combines the JSON reports of a mutation run's shards, for `whelk merge`.
#pragma once

#include <filesystem>
#include <span>

#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

// Returns the whole run from its JSON reports, in any order. The project root and test paths are
// those of the first shard. Throws an Error unless the reports contain each shard of one run
// exactly once.
MutationRun MergeReports(std::span<const std::filesystem::path> files);

}  // namespace whelk
