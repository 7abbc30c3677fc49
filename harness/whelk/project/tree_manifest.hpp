// What a copy of the project consists of.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace whelk {

struct TreeEntry {
  enum class Kind {
    kFolder,
    kCopy,        // data: the file to copy
    kText,        // data: the content
    kLink,        // data: the target
    kLinkInside,  // data: the target, relative to the root of the copy
  };
  Kind kind = Kind::kFolder;
  std::string data{};
  mode_t mode = S_IRWXU;
  off_t size = 0;
  timespec modified{.tv_sec = 0, .tv_nsec = UTIME_OMIT};
};

// By path from the root, which is "."; the others start with "./". Parents sort first.
using TreeManifest = std::map<std::string, TreeEntry>;

// Everything readable below `root`, which is absolute and free of links, except that:
// - a CMake build tree is a link to the original;
// - a Git repository borrows the original's objects, and its work tree is the copy;
// - a link that led into the project leads into the copy, and one that led out still does;
// - the folder `left_out` is empty.
TreeManifest ScanTree(const std::filesystem::path& root,
                      const std::filesystem::path& left_out = {});

// The folders in which the copy's repositories find their objects.
std::vector<std::filesystem::path> BorrowedObjects(const TreeManifest& manifest);

// Whether CMake builds in it. A build made among the sources does not count: it has files to
// mutate.
bool IsBuildTree(const std::filesystem::path& folder);

}  // namespace whelk
