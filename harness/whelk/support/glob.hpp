// Path patterns.
#pragma once

#include <filesystem>
#include <string_view>

namespace whelk {

// Whether a relative path matches. `*`, `?` and `[...]` work within one name, as in the shell but
// for also matching a leading dot. A `**` between slashes stands for any number of names.
bool GlobMatches(std::string_view glob, std::string_view path);

// The folder that a glob looks in: "a/b" of "a/b/*.txt" and of "a/b/**/c", and none of "**/c".
std::filesystem::path GlobDirectory(const std::filesystem::path& glob);

}  // namespace whelk
