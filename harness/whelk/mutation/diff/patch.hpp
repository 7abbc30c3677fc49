// Reads the text of a unified diff, as git and diff(1) write it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

enum class Side { kOld, kNew };

struct HunkLine {
  // '+', '-' or ' '.
  char sign = ' ';
  // With its line end, if it has one.
  std::string text{};
  // Its line in the diff.
  std::size_t number = 0;

  bool IsOn(Side side) const { return sign != (side == Side::kOld ? '+' : '-'); }
};

struct Hunk {
  // How many lines of each side's file come before it.
  std::size_t old_start = 0;
  std::size_t new_start = 0;
  std::vector<HunkLine> lines{};

  std::size_t Start(Side side) const { return side == Side::kOld ? old_start : new_start; }
};

// What a diff does to the lines of one file.
struct Patch {
  // What the file may be called, likeliest first: a diff does not always tell a prefix from a
  // folder. Never empty.
  std::vector<std::string> names{};
  // Git names files from the top of the repository, and diff(1) from where it ran.
  bool from_git = false;
  bool creates = false;
  bool deletes = false;
  // In order, and apart. Never empty.
  std::vector<Hunk> hunks{};
  // Where it begins, as DIFF:LINE.
  std::string origin{};
};

// The patches in `diff`, which may be coloured and have other text around it. What changes no line
// of a text file is left out: modes, plain renames, links, submodules, binary files. Throws an
// Error if `diff` is damaged, or is neither blank nor a diff.
std::vector<Patch> ReadPatches(std::string_view diff, const std::string& diff_name);

}  // namespace whelk
