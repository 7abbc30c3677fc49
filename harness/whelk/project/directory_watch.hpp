// Learns from the kernel which files of a tree were opened, and whether any changed.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>

#include <whelk/support/fd.hpp>

namespace whelk {

struct TreeUse {
  // How often each file was opened, by its name in the manifest. A folder that was listed, and a
  // file that was only moved, stand at 0.
  std::map<std::string, std::size_t> opened{};
  bool changed = false;
  // The kernel could not tell all, so any file may have been opened or changed.
  bool unknown = false;
};

// Whether any file of a Git repository was opened.
bool UsesGit(const TreeUse& use);

class DirectoryWatch {
 public:
  DirectoryWatch();

  // Watches the entries of one folder, and reports them as `name`/ENTRY.
  void Add(const std::filesystem::path& directory, const std::string& name);

  // Counts the opens of a file even while another process holds it open, as the shell does that
  // runs it.
  void CountEveryOpen(const std::filesystem::path& file);

  // What has happened since the last call.
  TreeUse TakeUse();

 private:
  Fd events_;
  std::map<int, std::string> directories_;
  bool incomplete_;
};

}  // namespace whelk
