// Matches paths against glob patterns, and finds the files that a glob matches.
#pragma once

#include <filesystem>
#include <set>
#include <string_view>

namespace whelk {

// Whether a relative path matches. `*`, `?` and `[...]` work within one name as in the shell, but
// also match a leading dot. A `**` between slashes stands for any number of names.
bool GlobMatches(std::string_view glob, std::string_view path);

// Returns the directory that a glob searches: "a/b" for "a/b/*.txt" and "a/b/**/c", and an empty
// path for "**/c".
std::filesystem::path GlobDirectory(const std::filesystem::path& glob);

enum class GlobMode {
  kLikeShell,   // Skips hidden names, dangling symlinks and unreadable directories.
  kExhaustive,  // Includes hidden names and dangling symlinks. An unreadable directory throws.
};

// Returns the paths on disk that match `glob` from `directory`. As in the shell, `**` stands for
// any number of directories, and follows no symlink.
std::set<std::filesystem::path> ExpandGlob(const std::filesystem::path& directory,
                                           std::string_view glob, GlobMode mode);

}  // namespace whelk
