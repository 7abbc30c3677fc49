// Uses inotify to find which files in a directory tree were opened, and whether any changed.
//
// inotify does not report stat(2). Tracing with seccomp would, but it would slow every command, and
// let signals interrupt calls that scripts expect to be uninterruptible.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>

#include <whelk/support/fd.hpp>

namespace whelk {

struct TreeUse {
  // How often each file was opened, by its name in the manifest. A directory that was listed and a
  // file that was only moved have a count of 0.
  std::map<std::string, std::size_t> opened{};
  bool changed = false;
  // Some events were lost, so any file may have been opened or changed.
  bool unknown = false;
};

// Whether any file of a Git repository was opened.
bool UsesGit(const TreeUse& use);

class DirectoryWatch {
 public:
  DirectoryWatch();

  // Watches the entries of one directory, and reports them as `name`/ENTRY.
  void Add(const std::filesystem::path& directory, const std::string& name);

  // Counts each open of a file even while another process holds the file open, as a shell does with
  // the script that it runs.
  void CountEveryOpen(const std::filesystem::path& file);

  // Returns what has happened since the previous call.
  TreeUse TakeUse();

 private:
  Fd events_;
  std::map<int, std::string> directories_;
  bool incomplete_;
};

}  // namespace whelk
