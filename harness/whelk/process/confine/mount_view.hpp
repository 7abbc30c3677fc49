// The file system as a command under bubblewrap sees it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace whelk {

// The view starts as the whole file system, read-only. Paths are absolute and may contain symlinks.
// All calls to Hide must come first; the order of other calls does not matter.
class MountView {
 public:
  // Mounts `replacement` over a directory, or an empty tmpfs if `replacement` is empty.
  void Hide(const std::filesystem::path& directory, const std::filesystem::path& replacement = {});

  // Makes a path and the symlinks that lead to it readable. Show skips a path that does not exist.
  void Show(const std::filesystem::path& path);
  void ShowWritable(const std::filesystem::path& path);

  // Like Show, but a directory that was itself hidden stays hidden.
  void ShowUnlessHidden(const std::filesystem::path& path);

  // Mounts /dev/null over a socket, unless the socket is hidden or in a writable directory.
  void Mask(const std::filesystem::path& socket);

  // Whether `directory`, which is free of symlinks, was hidden.
  bool Hides(const std::filesystem::path& directory) const;

  // Returns the bubblewrap options that build this view.
  std::vector<std::string> Options() const;

 private:
  enum class Kind { kHidden, kReadable, kWritable, kMasked };
  struct Mount {
    Kind kind = Kind::kReadable;
    std::filesystem::path source{};
  };

  // The kind of the nearest mount above `path`.
  Kind EnclosingKind(std::filesystem::path path) const;
  // Whether an earlier command with the same scratch directory left something at this hidden path.
  bool ExistsInReplacement(const std::filesystem::path& path) const;
  // Resolves a path and records the symlinks on the way. The result is empty if it does not exist.
  std::filesystem::path Resolve(const std::filesystem::path& path);

  // The map's order puts a directory before everything inside it.
  std::map<std::filesystem::path, Mount> mounts_;
  std::map<std::filesystem::path, std::filesystem::path> links_;
};

}  // namespace whelk
