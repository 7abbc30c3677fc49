// Explains why tests behave differently in the copy of the project, or do not use it.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <whelk/mutation/run/test_run.hpp>

namespace whelk {

// Each function returns whole lines, or nothing if it has no explanation.

// For a failure whose output names a file that exists above the project root.
std::string PathAboveRootHint(std::string_view output, const std::filesystem::path& root);

// What to try when tests fail with no mutant applied.
std::string BaselineAdvice(const ExecutorSetup& setup);

// For a source that no test runs. `name` is its name in the manifest, and `uses` are the files that
// the tests opened.
std::string SourceNotRunHint(const std::string& name, std::span<const TreeUse> uses);

}  // namespace whelk
