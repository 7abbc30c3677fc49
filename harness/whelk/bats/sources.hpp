// Finds the .bats files of a run, and the file with the hooks of their suite.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::bats {

inline constexpr std::string_view kSetupSuiteFile = "setup_suite.bash";

struct Sources {
  // The paths are absolute.
  std::vector<std::filesystem::path> files{};
  // The path is empty if there is no such file.
  std::filesystem::path setup_suite{};
};

// Returns the given files and the .bats files in the given directories, with the first
// setup_suite.bash that is beside any of them.
Sources FindSources(std::span<const std::string> paths, bool recursive);

// Removes the ":LINE" from each path that is FILE:LINE, and returns those lines by file. A file is
// left in `paths` only once. If it is also given without a line, it has no entry in the result.
std::map<std::filesystem::path, std::set<std::size_t>> TakeLineNumbers(
    std::vector<std::string>& paths);

// Returns the working directory as the shell names it, without resolving symlinks.
std::filesystem::path LogicalDirectory();

}  // namespace whelk::bats
