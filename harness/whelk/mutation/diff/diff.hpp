// Matches a unified diff with the project's files, for `--in-diff` and `whelk add`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace whelk {

// Returns the lines that `diff` adds or changes, and the lines on both sides of a pure deletion, by
// path relative to `root`. Lines count from 1 in the current files. Files outside `root`, which
// must be free of symlinks, are ignored. Throws an Error if `diff` is neither blank nor a diff, or
// if the project does not match its new side.
std::map<std::filesystem::path, std::set<std::size_t>> ChangedLines(
    std::string_view diff, const std::string& diff_name, const std::filesystem::path& root);

// One file of the project, before and after a deliberate break.
struct SourceEdit {
  // The path is relative to the project root, and free of symlinks.
  std::filesystem::path file{};
  std::string source{};
  std::string broken{};
  // Whether the file on disk contains `broken` rather than `source`.
  bool on_disk = false;
};

// Returns the edit that `diff` makes to its only source file, which may match either side of the
// diff. Changes to `mutants_files`, *.mutants.toml and whelk.toml are ignored.
SourceEdit ReadSourceEdit(std::string_view diff, const std::string& diff_name,
                          const std::filesystem::path& root,
                          std::span<const std::filesystem::path> mutants_files);

}  // namespace whelk
