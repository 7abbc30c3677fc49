// Parses a unified diff, as Git and diff(1) write it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

enum class Side { kOld, kNew };

struct HunkLine {
  // The sign is '+', '-' or ' '.
  char sign = ' ';
  // The text includes its line end, if it has one.
  std::string text{};
  // The line's number in the diff.
  std::size_t number = 0;

  bool IsOn(Side side) const { return sign != (side == Side::kOld ? '+' : '-'); }
};

struct Hunk {
  // The number of lines before the hunk, in the old file and the new file.
  std::size_t old_start = 0;
  std::size_t new_start = 0;
  std::vector<HunkLine> lines{};

  std::size_t Start(Side side) const { return side == Side::kOld ? old_start : new_start; }
};

// What a diff does to the lines of one file.
struct Patch {
  // The possible names of the file, with the most likely first, because a diff does not always
  // distinguish a prefix from a directory. There is at least one.
  std::vector<std::string> names{};
  // Git's names are relative to the top of the repository. Those of diff(1) are relative to its
  // working directory.
  bool from_git = false;
  bool creates = false;
  bool deletes = false;
  // There is at least one hunk. The hunks are in order, and do not overlap.
  std::vector<Hunk> hunks{};
  // Where the patch begins, as DIFF:LINE.
  std::string origin{};
};

// Returns the patches in `diff`, which may be coloured and may have other text around it. Changes
// to modes, symlinks, submodules and binary files are left out, as are pure renames. Throws an
// Error if `diff` is damaged, or is neither blank nor a diff.
std::vector<Patch> ReadPatches(std::string_view diff, const std::string& diff_name);

}  // namespace whelk
