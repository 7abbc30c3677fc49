#include <sys/inotify.h>

#include <algorithm>
#include <cstring>

#include <whelk/project/directory_watch.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

bool UsesGit(const TreeUse& use) {
  return std::ranges::any_of(use.opened,
                             [](const auto& file) { return Contains(file.first, "/.git/"); });
}

DirectoryWatch::DirectoryWatch()
    : events_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)), incomplete_(!events_) {}

void DirectoryWatch::Add(const std::filesystem::path& directory, const std::string& name) {
  // Close events are needed too: without one in between, the kernel merges two opens of a file.
  const int watch = ::inotify_add_watch(events_.get(), directory.c_str(),
                                        (IN_ALL_EVENTS & ~IN_ACCESS) | IN_DONT_FOLLOW);
  incomplete_ = incomplete_ || watch < 0;
  directories_[watch] = name;
}

// A read event between two opens stops the kernel from merging them.
void DirectoryWatch::CountEveryOpen(const std::filesystem::path& file) {
  incomplete_ = incomplete_ || ::inotify_add_watch(events_.get(), file.c_str(), IN_ACCESS) < 0;
}

TreeUse DirectoryWatch::TakeUse() {
  TreeUse use{.unknown = incomplete_};
  std::string bytes;
  while (ReadSome(events_.get(), bytes) > 0) {
  }
  inotify_event event{};
  for (std::size_t at = 0; at < bytes.size(); at += sizeof event + event.len) {
    std::memcpy(&event, &bytes[at], sizeof event);
    std::string name = directories_[event.wd];
    if (event.len > 0) name += '/' + std::string(&bytes[at + sizeof event]);
    // A file that is moved may be read under its new name.
    const bool moved_or_listed = event.mask == IN_MOVED_FROM || event.mask == (IN_OPEN | IN_ISDIR);
    if (moved_or_listed) use.opened.try_emplace(name);
    if ((event.mask & IN_Q_OVERFLOW) != 0) {
      use.unknown = true;
    } else if (event.mask == IN_OPEN) {
      ++use.opened[name];
    } else if ((event.mask & (IN_OPEN | IN_ACCESS | IN_CLOSE_NOWRITE)) == 0) {
      use.changed = true;
    }
  }
  return use;
}

}  // namespace whelk
