// The shared libraries that a program needs.
#pragma once

#include <filesystem>
#include <vector>

namespace whelk {

// As the loader would find them now. Empty for a script or a static program, and without `ldd`.
std::vector<std::filesystem::path> LibrariesOf(const std::filesystem::path& program);

}  // namespace whelk
