// Finds the shell code in a folder.
#pragma once

#include <filesystem>
#include <vector>

namespace whelk {

// The files at any depth that end in .sh or .bash, or whose shebang names sh, bash, dash or ash,
// in order. Links, hidden folders, build trees and folders of tests or of others' code are left
// out.
std::vector<std::filesystem::path> FindShellFiles(const std::filesystem::path& folder);

}  // namespace whelk
