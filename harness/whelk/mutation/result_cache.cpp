#include <unistd.h>

#include <ranges>

#include <whelk/mutation/result_cache.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/packing.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// How many states of a project's surroundings keep their results.
constexpr std::size_t kKeptGenerations = 4;
constexpr const char* kEveryFile = "*";

using Fields = std::vector<std::string>;

Fields ReadFields(const fs::path& file) try {
  return ::access(file.c_str(), R_OK) == 0 ? Unpack(ReadFile(file)).value_or(Fields{}) : Fields{};
} catch (const std::runtime_error&) {
  return {};
}

// Returns whether it could.
bool WriteFields(const fs::path& file, const Fields& fields) try {
  ReplaceFile(file, Pack(fields));
  return true;
} catch (const std::runtime_error&) {
  return false;
}

fs::path ProjectCache(const fs::path& cache_home, const fs::path& root) {
  return cache_home / Digest(root.native());
}

std::string DigestOfReport(const fs::path& file) {
  constexpr std::size_t kEnough = std::size_t{1} << 20;
  return Digest(ReadExcerpt(file, kEnough));
}

// Those that still hold what whelk wrote.
std::set<fs::path> KnownReports(const fs::path& cache_home, const fs::path& root) {
  if (cache_home.empty()) return {};
  std::set<fs::path> reports;
  const Fields fields = ReadFields(ProjectCache(cache_home, root) / "reports");
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    if (DigestOfReport(fields[at]) == fields[at + 1]) reports.insert(fields[at]);
  }
  return reports;
}

void KeepNewest(const fs::path& parent) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> generations;
  std::error_code gone;
  for (const auto& entry : fs::directory_iterator(parent, gone)) {
    if (entry.is_directory(gone)) generations.emplace(entry.last_write_time(gone), entry);
  }
  for (const auto& [time, folder] : generations | std::views::drop(kKeptGenerations)) {
    RemoveTree(folder);
  }
}

}  // namespace

fs::path CacheHome() {
  const Environment environment = CurrentEnvironment();
  const fs::path home = Lookup(environment, "HOME");
  const fs::path caches = Lookup(environment, "XDG_CACHE_HOME", (home / ".cache").native());
  if (!caches.is_absolute()) return {};
  std::error_code error;
  fs::create_directories(caches / "whelk", error);
  return fs::canonical(caches / "whelk", error);
}

void RememberReports(const fs::path& cache_home, const fs::path& root,
                     const std::vector<std::string>& reports) {
  if (cache_home.empty()) return;
  std::set<fs::path> files = KnownReports(cache_home, root);
  std::error_code unwritten;
  for (const std::string& report : reports) {
    if (fs::is_regular_file(report, unwritten)) files.insert(fs::canonical(report, unwritten));
  }
  Fields fields;
  for (const fs::path& file : files) fields.insert(fields.end(), {file, DigestOfReport(file)});
  WriteFields(ProjectCache(cache_home, root) / "reports", fields);
}

ResultCache::ResultCache(const fs::path& cache_home, const fs::path& root,
                         const TreeManifest& manifest, const std::set<fs::path>& outside,
                         const std::string& settings)
    : manifest_(manifest), inputs_(manifest, KnownReports(cache_home, root)) {
  if (cache_home.empty()) return;
  const std::optional<std::string> surroundings = inputs_.Surroundings(outside);
  if (!surroundings) return;
  folder_ = ProjectCache(cache_home, root) / Digest(*surroundings + settings);
  // Writing it marks the generation as the newest.
  if (WriteFields(folder_ / "project", {root})) KeepNewest(folder_.parent_path());
}

std::string ResultCache::DigestOf(const fs::path& file) {
  return folder_.empty() ? "" : inputs_.OfFile(file);
}

// Empty if one has been edited meanwhile, since a copy may hold either version.
std::string ResultCache::DigestOfFiles(const Fields& names) {
  if (names == Fields{kEveryFile}) {
    const auto all = std::views::keys(manifest_);
    return DigestOfFiles({all.begin(), all.end()});
  }
  std::string digests;
  for (const std::string& name : names) {
    digests += inputs_.OfEntry(name) + ' ';
    if (inputs_.WasEdited(name)) return {};
  }
  return Digest(digests);
}

// An entry is `with`, the names of the files, their digest, and the value.
std::optional<std::string> ResultCache::Find(const Key& key) {
  if (folder_.empty()) return std::nullopt;
  Fields entry = ReadFields(folder_ / Digest(key.what));
  if (entry.size() != 4 || entry[0] != key.with) return std::nullopt;
  const std::optional<Fields> names = Unpack(entry[1]);
  if (!names || DigestOfFiles(*names) != entry[2]) return std::nullopt;
  return std::move(entry[3]);
}

void ResultCache::Store(const Key& key, const std::string& value, const TreeUse& use) {
  if (folder_.empty()) return;
  const auto opened = std::views::keys(use.opened);
  const Fields names = use.unknown ? Fields{kEveryFile} : Fields(opened.begin(), opened.end());
  const std::string digest = DigestOfFiles(names);
  if (!digest.empty())
    WriteFields(folder_ / Digest(key.what), {key.with, Pack(names), digest, value});
}

}  // namespace whelk
