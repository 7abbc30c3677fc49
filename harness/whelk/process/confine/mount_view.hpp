// The file system as a command under bubblewrap sees it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace whelk {

// Starts as the whole machine, read-only. Paths are absolute and may lead through links. The order
// of the calls matters only in that all hiding comes first.
class MountView {
 public:
  // Puts `stand_in` in the place of a folder, or an empty one in memory if it is empty.
  void Hide(const std::filesystem::path& directory, const std::filesystem::path& replacement = {});

  // Makes a path readable, and the links that lead to it. One that does not exist is passed over.
  void Show(const std::filesystem::path& path);
  void ShowWritable(const std::filesystem::path& path);

  // As Show, but a hidden folder itself stays hidden.
  void ShowUnlessHidden(const std::filesystem::path& path);

  // Covers a socket, unless it is out of sight or in a writable folder.
  void Mask(const std::filesystem::path& socket);

  // Whether `folder`, which is free of links, has a stand-in.
  bool Hides(const std::filesystem::path& directory) const;

  // The options that make bubblewrap build it.
  std::vector<std::string> Options() const;

 private:
  enum class Kind { kHidden, kReadable, kWritable, kMasked };
  struct Mount {
    Kind kind = Kind::kReadable;
    std::filesystem::path source{};
  };

  // The kind of the nearest mount above `path`.
  Kind EnclosingKind(std::filesystem::path path) const;
  // Whether an earlier command in the same cell left something at this hidden path.
  bool ExistsInReplacement(const std::filesystem::path& path) const;
  // The path without links, or empty if there is none. Notes the links that it passes.
  std::filesystem::path Resolve(const std::filesystem::path& path);

  // In this order a folder comes before all that lies in it.
  std::map<std::filesystem::path, Mount> mounts_;
  std::map<std::filesystem::path, std::filesystem::path> links_;
};

}  // namespace whelk
