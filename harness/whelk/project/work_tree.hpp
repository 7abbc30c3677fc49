// Lists the files of the user's work tree, and those that differ from a Git revision.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace whelk {

// Absolute paths.
using PathSet = std::set<std::filesystem::path>;

// Returns the top directory of the Git work tree that contains `directory`, if there is one.
std::optional<std::filesystem::path> FindGitRoot(const std::filesystem::path& directory);

// Returns the files that Git tracks below `root`. It is quick, because only the index is read.
// The set is empty if Git fails.
PathSet TrackedFiles(const std::filesystem::path& root);

// Returns the files that a user may edit. In a Git work tree those are the files that are not
// ignored. Elsewhere, hidden files, build trees and node_modules are left out.
PathSet EditableFiles(const std::filesystem::path& root);

// Returns the outermost directories below `root` in which Git ignores everything. The set is empty
// outside a repository, or if Git fails.
PathSet IgnoredDirectories(const std::filesystem::path& root);

// Returns the files that differ from `revision`, including deleted and untracked files. Throws an
// Error if Git is missing or does not know the revision.
PathSet FilesChangedSince(const std::filesystem::path& root, const std::string& revision);

}  // namespace whelk
