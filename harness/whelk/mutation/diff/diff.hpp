// Holds a unified diff against the files of a project.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace whelk {

// By path from `root`, the lines that `diff` adds or changes, and those on either side of a pure
// deletion. They count from 1, in the files as they are. Files outside `root`, which is free of
// links, are passed over. Throws an Error if `diff` is neither blank nor a diff, or if its new side
// is not what the project holds.
std::map<std::filesystem::path, std::set<std::size_t>> ChangedLines(
    std::string_view diff, const std::string& diff_name, const std::filesystem::path& root);

// One file of the project, as it should be and as it was broken.
struct SourceEdit {
  // From the project root, and free of links.
  std::filesystem::path file{};
  std::string source{};
  std::string broken{};
  // Whether the file holds `broken` now, rather than `source`.
  bool on_disk = false;
};

// What `diff` does to the one source file that it changes, which may hold either of its sides.
// Passes over `mutants_files`, any *.mutants.toml and whelk.toml.
SourceEdit ReadSourceEdit(std::string_view diff, const std::string& diff_name,
                          const std::filesystem::path& root,
                          std::span<const std::filesystem::path> mutants_files);

}  // namespace whelk
