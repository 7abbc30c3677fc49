// The file and mount operations from which a private root is built. They throw std::system_error.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <whelk/support/fd.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk::root {

namespace fs = std::filesystem;

// Whether `path` is `directory` or lies below it, going by the names alone.
bool IsAtOrBelow(const fs::path& path, const fs::path& directory);

// These three never throw. StatusOf does not follow a symlink at the end of the path.
std::optional<struct stat> StatusOf(const fs::path& path);
std::vector<std::string> NamesIn(const fs::path& directory);
std::string ContentOf(const fs::path& file);

bool IsDirectory(const fs::path& path);

// Returns a path that leads to an open file, even if no other path does.
std::string PathOf(const Fd& file);

// Returns the directory of /proc for a process. Its name differs from `pid` if /proc belongs to an
// outer pid namespace.
std::string ProcessDirectory(pid_t pid);

// A directory tree whose entries are named by the absolute paths that they have in the private
// root. No operation follows a symlink, so none can reach a file outside the tree.
class Layer {
 public:
  explicit Layer(const fs::path& top);

  bool Has(const fs::path& path) const { return static_cast<bool>(Find(path)); }
  // Returns an O_PATH descriptor, which is invalid if there is no such entry.
  Fd Find(const fs::path& path) const;

  // These create any missing directory with the mode that the same path has for this process.
  Fd AddDirectory(const fs::path& path) const;
  void AddFile(const fs::path& path, mode_t mode) const;
  void AddSymlink(const fs::path& path, const fs::path& target) const;
  // Copies the file at the same path. The copy of an unreadable file is empty.
  void AddCopy(const fs::path& path, const struct stat& original) const;
  // Replaces the entry with the mark by which overlayfs hides a file of a lower layer.
  void AddWhiteout(const fs::path& path) const;

  void Remove(const fs::path& path) const;

 private:
  Fd Create(const fs::path& path, mode_t mode) const;

  Fd top_;
};

enum class Access { kReadOnly, kWritable };

// These return a mount that is not yet attached. An option with an empty value is a flag.
using MountOptions = std::vector<std::pair<const char*, std::string>>;
Fd NewMount(const char* type, const MountOptions& options, unsigned attributes = 0);
Fd CloneMount(const fs::path& source, Access access);

void Attach(const Fd& mount, const fs::path& target);

}  // namespace whelk::root
