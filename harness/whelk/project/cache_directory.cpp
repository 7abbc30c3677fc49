#include <unistd.h>

#include <map>
#include <ranges>

#include <whelk/process/command.hpp>
#include <whelk/project/cache_directory.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/packing.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kKeptGenerations = 16;

fs::path ReportListOf(const fs::path& cache_home, const fs::path& root) {
  return cache_home / "reports" / Digest(root.native());
}

std::string DigestOfReport(const fs::path& file) {
  constexpr std::size_t kEnough = std::size_t{1} << 20;
  return Digest(ReadExcerpt(file, kEnough));
}

}  // namespace

fs::path CacheHome() {
  const Environment environment = CurrentEnvironment();
  const fs::path home = Lookup(environment, "HOME");
  const fs::path caches = Lookup(environment, "XDG_CACHE_HOME", (home / ".cache").native());
  if (!caches.is_absolute()) return {};
  std::error_code error;
  fs::create_directories(caches / "whelk", error);
  return RealPath(caches / "whelk");
}

fs::path OpenCacheGeneration(const fs::path& cache_home, const std::string& machine_digest) {
  fs::path generation = cache_home / "results" / machine_digest;
  // Writing a file makes this generation the newest.
  WriteCacheFile(generation / "used", {});
  std::multimap<fs::file_time_type, fs::path, std::greater<>> by_age;
  std::error_code gone;
  for (const auto& entry : fs::directory_iterator(generation.parent_path(), gone)) {
    if (entry.is_directory(gone)) by_age.emplace(entry.last_write_time(gone), entry);
  }
  for (const auto& [time, directory] : by_age | std::views::drop(kKeptGenerations)) {
    RemoveTree(directory);
  }
  return generation;
}

std::vector<std::string> ReadCacheFile(const fs::path& file) try {
  if (::access(file.c_str(), R_OK) != 0) return {};
  return Unpack(ReadFile(file)).value_or(std::vector<std::string>{});
} catch (const std::runtime_error&) {
  return {};
}

void WriteCacheFile(const fs::path& file, const std::vector<std::string>& fields) try {
  ReplaceFile(file, Pack(fields));
} catch (const std::runtime_error&) {
  // The old content must not stay in force. Removing it works on a full disk too.
  ::unlink(file.c_str());
}

void RememberReports(const fs::path& cache_home, const fs::path& root,
                     const std::vector<std::string>& reports) {
  if (cache_home.empty()) return;
  std::set<fs::path> files = KnownReports(cache_home, root);
  std::error_code unwritten;
  for (const std::string& report : reports) {
    if (fs::is_regular_file(report, unwritten)) files.insert(RealPath(report));
  }
  std::vector<std::string> fields;
  for (const fs::path& file : files) fields.insert(fields.end(), {file, DigestOfReport(file)});
  WriteCacheFile(ReportListOf(cache_home, root), fields);
}

std::set<fs::path> KnownReports(const fs::path& cache_home, const fs::path& root) {
  std::set<fs::path> reports;
  const std::vector<std::string> fields = ReadCacheFile(ReportListOf(cache_home, root));
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    if (DigestOfReport(fields[at]) == fields[at + 1]) reports.insert(fields[at]);
  }
  return reports;
}

}  // namespace whelk
