// A private folder that removes itself.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace whelk {

// $TMPDIR, else /tmp.
std::filesystem::path TempRoot();

// For the end of a failure's report: a line that names TempRoot() if no program can be run from it.
std::string NoexecHint();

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
