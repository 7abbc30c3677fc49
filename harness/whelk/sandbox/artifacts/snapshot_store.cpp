#include <ranges>
#include <utility>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/sandbox/artifacts/content_checks.hpp>
#include <whelk/sandbox/artifacts/snapshot_store.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

fs::path EntryPath(const fs::path& top, const std::string& path) {
  return path.empty() ? top : top / path;
}

// Returns the paths at which the snapshots differ. A stored file that was not written by whelk may
// still contain what the filter removes.
std::set<std::string> DifferingPaths(const Snapshot& stored, const Snapshot& actual,
                                     const SnapshotFilter& filter) {
  std::set<std::string> paths;
  for (const auto& [path, content] : stored) {
    const auto found = actual.find(path);
    const bool same =
        found != actual.end() &&
        (found->second == content || (content && found->second == filter.FilterContent(*content)));
    if (!same) paths.insert(path);
  }
  for (const auto& [path, content] : actual) {
    if (!stored.contains(path)) paths.insert(path);
  }
  return paths;
}

std::string DescribeEntry(const SnapshotCheck& check, const Snapshot& stored,
                          const Snapshot& actual, const std::string& path,
                          const SnapshotFilter& filter) {
  const std::string name = Printable(EntryPath(check.name, path).string());
  if (!actual.contains(path)) return "missing: " + name + (stored.at(path) ? "\n" : "/\n");
  const std::optional<std::string>& content = actual.at(path);
  if (!stored.contains(path)) return "not in the stored copy: " + name + (content ? "\n" : "/\n");
  const std::optional<std::string>& expected = stored.at(path);
  if (!content) return name + " is a directory, but its stored copy is a file\n";
  if (!expected) return name + " is a file, but its stored copy is a directory\n";
  return fmt::format("--- {}\n+++ {}\n{}", Printable(EntryPath(check.golden, path).string()), name,
                     ExplainDifference(filter.FilterContent(*expected), *content));
}

// The path of the copy may be a mistake, such as "$UNSET/etc" or the directory of the tests.
void RefuseDestructiveUpdate(const SnapshotCheck& check, const fs::path& golden,
                             const Snapshot& stored, const Snapshot& actual) {
  const auto refuse = [&](const std::string& why) {
    throw Error(fmt::format("{} was not updated, because {}", check.golden.string(), why));
  };
  bool in_project = false;
  for (const fs::path& given : check.project_directories) {
    const fs::path directory = fs::weakly_canonical(given);
    if (IsWithin(directory, golden)) refuse("that would replace " + directory.string());
    in_project = in_project || (directory.has_relative_path() && IsWithin(golden, directory));
  }
  if (!in_project) refuse("it is outside the project");
  if (stored.at("").has_value() != actual.at("").has_value())
    refuse("only one of it and " + check.name +
           " is a directory; delete it first if that is intended");
  for (const std::string& path : std::views::keys(stored)) {
    const fs::path name = fs::path(path).filename();
    if (!actual.contains(path) &&
        (name == ".git" || name == kProjectFile || name.extension() == ".bats"))
      refuse("that would delete " + path + "; delete it first if that is intended");
  }
}

// A directory comes before its entries in `paths`. It has therefore replaced any symlink of its
// name by the time that they are written.
void RewriteEntries(const fs::path& golden, const Snapshot& stored, const Snapshot& actual,
                    const std::set<std::string>& paths) {
  for (const std::string& path : std::views::reverse(paths)) {
    if (!path.empty() && stored.contains(path) && !RemoveTree(golden / path))
      throw Error("cannot remove " + (golden / path).string());
  }
  for (const std::string& path : paths) {
    const auto entry = actual.find(path);
    if (entry == actual.end()) continue;
    if (const std::optional<std::string>& content = entry->second) {
      ReplaceFile(EntryPath(golden, path), *content);
    } else {
      fs::create_directories(EntryPath(golden, path));
    }
  }
}

void MarkEmptyDirectories(const fs::path& golden, const Snapshot& actual) {
  for (const auto& [path, content] : actual) {
    if (content) continue;
    const fs::path marker = golden / path / kEmptyDirectoryMarker;
    const std::string prefix = path.empty() ? "" : path + '/';
    const auto inside = actual.upper_bound(prefix);
    if (inside != actual.end() && inside->first.starts_with(prefix)) {
      fs::remove(marker);
    } else if (!fs::exists(fs::symlink_status(marker))) {
      WriteFile(marker, "");
    }
  }
}

bool IsTurnedOn(const Environment& environment, const char* variable) {
  return !IsOneOf(Lookup(environment, variable, "0"), "0 false no off");
}

}  // namespace

SnapshotStore::SnapshotStore(const Environment& environment)
    : read_only_(IsTurnedOn(environment, kReadOnlySnapshotsVariable)),
      updates_(!read_only_ && IsTurnedOn(environment, kUpdateSnapshotsVariable)) {}

std::optional<std::string> SnapshotStore::Check(const SnapshotCheck& check,
                                                const SnapshotFilter& filter) {
  const Snapshot actual = filter.Apply(check.actual);
  fs::path golden = fs::weakly_canonical(check.golden);
  if (!golden.has_filename()) golden = golden.parent_path();
  const std::scoped_lock lock(mutex_);
  Snapshot stored = fs::exists(golden) ? ReadSnapshot(golden) : Snapshot();
  std::erase_if(stored, [&](const auto& entry) { return filter.Excludes(entry.first); });
  std::set<std::string> paths = DifferingPaths(stored, actual, filter);

  const bool is_temporary = IsWithin(golden, fs::weakly_canonical(check.temporary_directory));
  if (!paths.empty() && updates_ && !is_temporary && !checked_.contains(golden)) {
    if (!stored.empty()) RefuseDestructiveUpdate(check, golden, stored, actual);
    RewriteEntries(golden, stored, actual, paths);
    MarkEmptyDirectories(golden, actual);
    updated_.insert(golden);
    paths.clear();
  }
  checked_.insert(golden);
  if (paths.empty()) return std::nullopt;

  if (stored.empty()) {
    return fmt::format("{} has no stored copy: {} does not exist\n{}", check.name,
                       check.golden.string(), Advice(is_temporary));
  }
  constexpr std::size_t kMostEntries = 20;
  std::string lines =
      fmt::format("{} differs from its stored copy {}\n", check.name, check.golden.string());
  for (const std::string& path : paths | std::views::take(kMostEntries))
    lines += DescribeEntry(check, stored, actual, path, filter);
  if (paths.size() > kMostEntries)
    lines += fmt::format("[{}]\n", Count(paths.size() - kMostEntries, "more difference"));
  return lines + Advice(is_temporary);
}

std::string SnapshotStore::Advice(bool is_temporary) const {
  if (is_temporary) return "A copy in the test's temporary directory is never updated.\n";
  if (read_only_) return "A mutation run or a sweep never updates a copy.\n";
  if (updates_)
    return "It was not updated, because an earlier check of this run needs it as it is.\n";
  return "If the result is right, store it with --update-snapshots.\n";
}

std::set<fs::path> SnapshotStore::TakeUpdated() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(updated_, {});
}

}  // namespace whelk
