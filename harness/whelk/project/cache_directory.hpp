// Where the cache is stored, and the format of its files.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace whelk {

// Returns $XDG_CACHE_HOME/whelk or ~/.cache/whelk, and creates it if necessary. Returns an empty
// path if it cannot be created.
std::filesystem::path CacheHome();

// Creates the directory for the results of a machine in one state, and removes all but the most
// recently used such directories. All projects share it, so that a checkout may have any path.
std::filesystem::path OpenCacheGeneration(const std::filesystem::path& cache_home,
                                          const std::string& machine_digest);

// A file that is missing or damaged has no fields, and a failure to write is ignored.
std::vector<std::string> ReadCacheFile(const std::filesystem::path& file);
void WriteCacheFile(const std::filesystem::path& file, const std::vector<std::string>& fields);

// Records that these files, as they are now, are whelk's reports and not part of the project.
void RememberReports(const std::filesystem::path& cache_home, const std::filesystem::path& root,
                     const std::vector<std::string>& reports);

// Returns the recorded reports that still contain what whelk wrote.
std::set<std::filesystem::path> KnownReports(const std::filesystem::path& cache_home,
                                             const std::filesystem::path& root);

}  // namespace whelk
