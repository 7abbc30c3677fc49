// A private temporary directory that is removed with its object.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace whelk {

// Returns $TMPDIR, or /tmp if that is not set.
std::filesystem::path TempRoot();

// Returns a line for a failure report if TempRoot() is mounted noexec, or else no text.
std::string NoexecHint();

class TempDir {
 public:
  // Makes `parent`/`prefix`XXXXXX.
  explicit TempDir(std::string_view prefix = "whelk-",
                   const std::filesystem::path& parent = TempRoot());
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  // Absolute, and free of symlinks.
  const std::filesystem::path& path() const { return path_; }

  // Keeps the directory after this object is destroyed.
  void Keep() { kept_ = true; }
  bool kept() const { return kept_; }

 private:
  std::filesystem::path path_;
  bool kept_ = false;
};

}  // namespace whelk
