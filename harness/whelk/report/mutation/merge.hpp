// Puts the shards of a mutation run together again.
#pragma once

#include <filesystem>
#include <span>

#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

// The whole run, from one or more JSON reports in any order. Its project root and test paths are
// those of the first shard. Throws an Error unless they are each shard of one run, once.
MutationRun MergeReports(std::span<const std::filesystem::path> files);

}  // namespace whelk
