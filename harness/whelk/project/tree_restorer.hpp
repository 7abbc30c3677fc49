// Makes a directory match a TreeManifest: the one way in which whelk copies and restores files.
#pragma once

#include <cstdint>
#include <set>

#include <whelk/project/directory_watch.hpp>
#include <whelk/project/tree_manifest.hpp>

namespace whelk {

class TreeRestorer {
 public:
  // `manifest` must outlive the restorer. Each restored directory is added to `watch`, if given.
  TreeRestorer(const TreeManifest& manifest, std::filesystem::path root,
               DirectoryWatch* watch = nullptr);

  // Creates the listed entries with their modes and times, and removes all others. An entry that
  // is unchanged since the previous call costs one lstat(2).
  void Restore();

  // Gives an entry its listed mode and time, and records that it needs no restoring.
  void SetAttributes(const std::string& name);

  // Makes the next Restore create the entry again.
  void Invalidate(const std::string& name) { stamps_.erase(name); }

  std::string PathOf(const std::string& name) const { return root_.native() + name.substr(1); }
  const std::filesystem::path& root() const { return root_; }
  const std::vector<std::string>& hard_links() const { return hard_links_; }

 private:
  // The attributes that differ after any change to a file or to a directory's list of entries.
  struct Stamp {
    mode_t mode = 0;
    ino_t inode = 0;
    off_t size = 0;
    std::int64_t modified = 0;
    std::int64_t changed = 0;
    bool operator==(const Stamp&) const = default;
  };

  Stamp StampOf(const std::string& name) const;
  void MakeWritable(const std::string& directory, std::set<std::string>& writable) const;
  void RemoveUnlisted(const std::string& directory) const;
  void Create(const std::string& name, const TreeEntry& entry) const;

  const TreeManifest& manifest_;
  std::filesystem::path root_;
  DirectoryWatch* watch_;
  std::map<std::string, Stamp> stamps_;
  std::vector<std::string> hard_links_;
};

}  // namespace whelk
