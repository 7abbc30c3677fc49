// What a test can see after its action, as observe.sh recorded it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace whelk::suggest {

// A path that a file check looked at.
struct CheckedPath {
  // With references. It is empty if a test must not change the path.
  std::string name{};
  // For a path in the project, the path from its root.
  std::filesystem::path in_project{};
};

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
  // The values of the words of file checks, in order.
  std::vector<CheckedPath> checked_paths{};
  // What the test has written in the project, from its root.
  std::vector<std::filesystem::path> written_in_project{};
  // The variables that hold an absolute path.
  std::set<std::string> path_variables{};
  // The tools of the script that the test cannot find.
  std::vector<std::string> missing_tools{};

  std::ptrdiff_t CallsOf(const std::string& tool) const;
};

// Returns nothing if the test did not get as far. If several variables hold one path, a name in
// `familiar` is used.
std::optional<Observation> ReadObservation(const std::filesystem::path& directory,
                                           const std::set<std::string>& familiar);

}  // namespace whelk::suggest
