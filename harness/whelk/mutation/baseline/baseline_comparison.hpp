// Compares the results of a run with a baseline, and computes the updated baseline.
#pragma once

#include <filesystem>
#include <span>

#include <whelk/mutation/baseline/baseline_file.hpp>
#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// With `update`, changes `baseline` to accept each generated finding that is not flaky, and removes
// the obsolete entries. An entry whose mutant exists but was not tried is never changed.
// An entry counts as gone if its file is missing from `checkout`, unless that path is empty.
BaselineComparison CompareWithBaseline(BaselineFile& baseline,
                                       std::span<const MutantResult> results,
                                       const std::filesystem::path& checkout, bool update);

}  // namespace whelk
