// Takes one tool off the user's PATH, and leaves all the others.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <tuple>

namespace whelk {

// Any thread may call.
class PathMirrors {
 public:
  // Keeps its links below `folder`.
  explicit PathMirrors(std::filesystem::path directory) : directory_(std::move(directory)) {}

  // `path`, with each folder that holds `tool` replaced by one of links to the rest of it.
  // Relative folders are taken from `directory`.
  std::string Without(const std::string& tool, const std::string& path,
                      const std::filesystem::path& directory);

 private:
  using Key = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::string>;

  std::filesystem::path directory_;
  std::mutex mutex_;
  std::map<Key, std::filesystem::path> mirrors_;  // /usr/bin takes thousands of links.
};

}  // namespace whelk
