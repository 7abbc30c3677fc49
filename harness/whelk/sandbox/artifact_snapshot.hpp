// Reads a folder into memory, so that a result outlives the next run and the sandbox.
#pragma once

#include <filesystem>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

enum class FileContent { kRead, kSkip };

// Follows no link. Throws an Error past 256 MiB of content.
Artifacts SnapshotArtifacts(const std::filesystem::path& directory,
                            FileContent content = FileContent::kRead);

// Whether `path` is a folder with nothing in it.
bool IsEmptyDirectory(const Artifacts& artifacts, const std::string& path);

// Returns the paths of the empty directories, in order.
std::vector<std::string> EmptyDirectories(const Artifacts& artifacts);

}  // namespace whelk
