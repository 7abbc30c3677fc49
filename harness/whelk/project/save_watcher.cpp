#include <sys/stat.h>

#include <ranges>

#include <fmt/format.h>

#include <whelk/process/poller.hpp>
#include <whelk/project/directory_watch.hpp>
#include <whelk/project/save_watcher.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

using namespace std::chrono_literals;

// An editor saves in several steps, which this interval usually covers.
constexpr auto kPollInterval = 100ms;
// Directories without files are not watched, so all files are compared at this interval too.
constexpr auto kRescanInterval = 2s;

void Pause() {
  Poller poller;
  for (const auto end = RealClock::now() + kPollInterval; RealClock::now() < end;) poller.Poll(end);
}

}  // namespace

SaveWatcher::SaveWatcher(fs::path root) : root_(std::move(root)) { TakeChanges(); }

PathSet SaveWatcher::Wait() {
  PathSet changed = TakeChanges();
  const PathSet before = std::exchange(changed_during_last_run_, changed);
  std::erase_if(changed, [&](const fs::path& file) { return before.contains(file); });
  while (changed.empty()) {
    DirectoryWatch watch;
    PathSet directories{root_};
    for (const fs::path& file : std::views::keys(versions_)) directories.insert(file.parent_path());
    for (const fs::path& directory : directories) watch.Add(directory, directory);
    const auto rescan = RealClock::now() + kRescanInterval;
    while (!watch.TakeUse().changed && RealClock::now() < rescan) Pause();
    Pause();
    changed = TakeChanges();
  }
  return changed;
}

PathSet SaveWatcher::TakeChanges() {
  PathSet changed;
  auto before = std::exchange(versions_, {});
  for (const fs::path& file : EditableFiles(root_)) {
    struct stat status{};
    if (::lstat(file.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) continue;
    const std::string& version = versions_[file] =
        fmt::format("{} {} {}.{}", status.st_mode, status.st_size, status.st_mtim.tv_sec,
                    status.st_mtim.tv_nsec);
    if (const auto old = before.extract(file); !old || old.mapped() != version)
      changed.insert(file);
  }
  for (const fs::path& deleted : std::views::keys(before)) changed.insert(deleted);
  return changed;
}

}  // namespace whelk
