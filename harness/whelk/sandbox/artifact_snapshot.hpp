// Reads a directory tree into memory and finds its empty directories. The matchers, the .bats
// assertions and sweeps all use this to check the files that a run left.
#pragma once

#include <filesystem>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

enum class FileContent { kRead, kSkip };

// Does not follow symlinks. Throws an Error if it would read more than 256 MiB of content.
Artifacts SnapshotArtifacts(const std::filesystem::path& directory,
                            FileContent content = FileContent::kRead);

// Whether `path` is a directory with no entries.
bool IsEmptyDirectory(const Artifacts& artifacts, const std::string& path);

// Returns the paths of the empty directories, in order.
std::vector<std::string> EmptyDirectories(const Artifacts& artifacts);

}  // namespace whelk
