// A private folder that removes itself.
#pragma once

#include <filesystem>
#include <string_view>

namespace whelk {

// $TMPDIR, else /tmp.
std::filesystem::path TempRoot();

class TempDir {
 public:
  // Makes `parent`/`prefix`XXXXXX.
  explicit TempDir(std::string_view prefix = "whelk-",
                   const std::filesystem::path& parent = TempRoot());
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  // Absolute, and free of links.
  const std::filesystem::path& path() const { return path_; }

  // Leaves the folder in place.
  void Keep() { kept_ = true; }
  bool kept() const { return kept_; }

 private:
  std::filesystem::path path_;
  bool kept_ = false;
};

}  // namespace whelk
