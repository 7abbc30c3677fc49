// Reads a folder into memory, so that a result outlives the next run and the sandbox.
#pragma once

#include <filesystem>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

// Follows no link. Throws an Error past 256 MiB of content.
Artifacts SnapshotArtifacts(const std::filesystem::path& folder);

// Whether `path` is a folder with nothing in it.
bool IsEmptyDirectory(const Artifacts& artifacts, const std::string& path);

}  // namespace whelk
