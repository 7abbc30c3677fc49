// The shared libraries that a program needs.
#pragma once

#include <filesystem>
#include <vector>

namespace whelk {

// Returns the libraries that the loader would use now. The result is empty for a script or a static
// program, and if `ldd` is missing.
std::vector<std::filesystem::path> LibrariesOf(const std::filesystem::path& program);

}  // namespace whelk
