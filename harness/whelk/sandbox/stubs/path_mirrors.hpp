// Builds a PATH on which one tool is missing and every other tool is still found.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <tuple>

namespace whelk {

// This class is thread-safe.
class PathMirrors {
 public:
  // Creates its mirrors below `directory`.
  explicit PathMirrors(std::filesystem::path directory) : directory_(std::move(directory)) {}

  // Returns `path`, with each directory that contains `tool` replaced by a mirror: a directory of
  // symlinks to all the other entries. Relative entries of `path` are resolved against `directory`.
  std::string Without(const std::string& tool, const std::string& path,
                      const std::filesystem::path& directory);

 private:
  using Key = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::string>;

  std::filesystem::path directory_;
  std::mutex mutex_;
  std::map<Key, std::filesystem::path> mirrors_;  // Cached, since mirrors can be large.
};

}  // namespace whelk
