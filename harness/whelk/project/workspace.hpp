// A writable copy of the project, which is restored between runs.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/project/directory_watch.hpp>
#include <whelk/project/tree_manifest.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

// The content that some of the project's files are to have, by path from its root.
using Overlay = std::map<std::filesystem::path, std::string>;

class Workspace {
 public:
  // Builds the copy in a temporary folder called `name`. The manifest must outlive it.
  Workspace(const TreeManifest& manifest, const std::filesystem::path& name);

  const std::filesystem::path& root() const { return root_; }

  // An empty folder beside the copy, for the marks of coverage probes.
  const std::filesystem::path& probe_directory() const { return probe_directory_; }

  // Makes the copy equal to the project, with the content of `overlay`. Every file keeps its mode
  // and modification time. This is almost free if the last test changed no file.
  void Prepare(const Overlay& overlay);

  // Returns what has been opened and changed since Prepare.
  TreeUse TakeUse();

 private:
  // Differs after any change to a file, or to the list of a folder's entries.
  struct Stamp {
    mode_t mode = 0;
    ino_t inode = 0;
    off_t size = 0;
    std::int64_t modified = 0;
    std::int64_t changed = 0;
    bool operator==(const Stamp&) const = default;
  };

  struct OverwrittenFile {
    std::string original;
    std::string current;
  };

  // Undoes every change. An unchanged entry costs one lstat(2).
  void Restore();
  std::string NameOfCopiedFile(const std::filesystem::path& file) const;
  void Overwrite(const std::string& name, std::string_view content);
  std::string PathOf(const std::string& name) const { return root_.native() + name.substr(1); }
  Stamp StampOf(const std::string& name) const;
  void Unlock(const std::string& folder, std::set<std::string>& unlocked) const;
  void RemoveStrays(const std::string& folder) const;
  void Create(const std::string& name, const TreeEntry& entry) const;
  void Seal(const std::string& name);

  const TreeManifest& manifest_;
  TempDir holder_;
  std::filesystem::path root_;
  std::filesystem::path probe_directory_;
  std::map<std::string, Stamp> stamps_;
  DirectoryWatch watch_;
  std::vector<std::string> hard_links_;
  std::map<std::string, OverwrittenFile> overwritten_;
  bool changed_ = false;
};

}  // namespace whelk
