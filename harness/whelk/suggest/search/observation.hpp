// What a test can see after its action, as observe.sh recorded it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace whelk::suggest {

// All text and paths have references in place of temporary paths.
struct Observation {
  int status = 0;
  std::string output{};
  // The calls of stubs, as `whelk_calls` prints them.
  std::string calls{};
  // By path. The text of a directory or a large file is empty.
  std::map<std::string, std::string> files{};
  // Virtual seconds, or 0 in real time.
  int seconds = 0;
  // The values of the words of file checks, in order, or "" for a path that is not the test's own.
  std::vector<std::string> checked_paths{};
};

// Returns nothing if the test did not get as far. If several variables hold one path, a name in
// `familiar` is used.
std::optional<Observation> ReadObservation(const std::filesystem::path& directory,
                                           const std::set<std::string>& familiar);

}  // namespace whelk::suggest
