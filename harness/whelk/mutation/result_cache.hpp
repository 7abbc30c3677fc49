// Remembers the results of single tests, each with the files that it opened.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/mutation/inputs.hpp>
#include <whelk/project/directory_watch.hpp>

namespace whelk {

// The user's folder of caches: $XDG_CACHE_HOME/whelk or ~/.cache/whelk. It is made if need be.
// Empty if it cannot be.
std::filesystem::path CacheHome();

// Says that these files, as they are now, are whelk's reports and no part of the project.
void RememberReports(const std::filesystem::path& cache_home, const std::filesystem::path& root,
                     const std::vector<std::string>& reports);

// Any thread, and any number of processes, may use one. A cache that cannot be read or written is
// an empty one.
class ResultCache {
 public:
  struct Key {
    // What was run. A newer result of the same takes its place.
    std::string what;
    // The content, beside the project's files, that it was run with.
    std::string with;
  };

  // With an empty `cache_home` it keeps nothing. `outside` is as for Inputs::Surroundings, and
  // `settings` is whatever else could change any result.
  ResultCache(const std::filesystem::path& cache_home, const std::filesystem::path& root,
              const TreeManifest& manifest, const std::set<std::filesystem::path>& outside,
              const std::string& settings);

  // Of a program, for Key::with.
  std::string DigestOf(const std::filesystem::path& file);

  std::optional<std::string> Find(const Key& key);
  void Store(const Key& key, const std::string& value, const TreeUse& use);

 private:
  std::string DigestOfFiles(const std::vector<std::string>& names);

  const TreeManifest& manifest_;
  Inputs inputs_;
  std::filesystem::path folder_;
};

}  // namespace whelk
