#include "written_files.hpp"

#include <fcntl.h>
#include <sys/xattr.h>

#include <algorithm>

#include <whelk/support/files.hpp>

#include "system.hpp"

namespace whelk::root {
namespace {

// Holds paths, each followed by a null byte.
constexpr const char* kDeleted = "deleted";

constexpr timespec kUnwritten{.tv_sec = 2, .tv_nsec = 0};

// Whether the directory only repeats one of the machine, and does not replace it.
bool RepeatsMachine(const fs::path& written, const struct stat& status, const fs::path& path) {
  const auto original = StatusOf(path);
  if (!original) return status.st_mtim.tv_sec == kUnwritten.tv_sec;
  return (original->st_mode | S_IRWXU) == status.st_mode &&
         ::getxattr(written.c_str(), "user.overlay.opaque", nullptr, 0) < 0;
}

// Elsewhere, a directory of the machine need not be in the private root, or may have been given.
bool ShowsMachine(const fs::path& directory) {
  return std::ranges::none_of(std::array{"/run", "/dev", "/proc", "/sys"},
                              [&](const char* top) { return IsAtOrBelow(directory, top); });
}

void Tidy(const Plan& plan, const fs::path& directory, const std::set<fs::path>& deleted,
          std::string& whiteouts) {
  for (const std::string& name : NamesIn(plan.files() / directory.relative_path())) {
    const fs::path path = directory / name;
    const fs::path written = plan.files() / path.relative_path();
    const auto status = StatusOf(written);
    if (!status) continue;
    if (S_ISCHR(status->st_mode) && status->st_rdev == 0 && ::unlink(written.c_str()) == 0)
      whiteouts += path.native() + '\0';
    if (!S_ISDIR(status->st_mode) || deleted.contains(path)) continue;
    Tidy(plan, path, deleted, whiteouts);
    if (ShowsMachine(directory) && RepeatsMachine(written, *status, path)) ::rmdir(written.c_str());
  }
}

// A write to /lib/x lands in /usr/lib/x, and a test should find it under either name.
void AddLinks(const Plan& plan) {
  const Layer files(plan.files());
  for (const fs::path link : {"/bin", "/sbin", "/lib", "/lib64", "/var/run"}) {
    const fs::path target = RealPath(link);
    if (target.empty() || target == link || !files.Has(target) || files.Has(link)) continue;
    files.AddSymlink(link, target.lexically_relative(link.parent_path()));
  }
}

}  // namespace

std::set<fs::path> DeletedPaths(const Plan& plan) {
  const std::string list = ContentOf(plan.directory / kDeleted);
  std::set<fs::path> paths;
  for (std::size_t at = 0, end = 0; (end = list.find('\0', at)) != std::string::npos; at = end + 1)
    paths.insert(list.substr(at, end - at));
  // A deleted directory hides all that it held.
  const fs::path* above = nullptr;
  for (auto path = paths.begin(); path != paths.end();) {
    if (above != nullptr && IsAtOrBelow(*path, *above)) {
      path = paths.erase(path);
    } else {
      above = &*path++;
    }
  }
  return paths;
}

void MarkAsUnwritten(const fs::path& directory) {
  ::utimensat(AT_FDCWD, directory.c_str(), std::array{kUnwritten, kUnwritten}.data(), 0);
}

void TidyWrittenFiles(const Plan& plan) {
  std::string whiteouts;
  Tidy(plan, "/", DeletedPaths(plan), whiteouts);
  if (!whiteouts.empty()) {
    const fs::path list = plan.directory / kDeleted;
    const Fd file(::open(list.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
    Checked(WriteAll(file.get(), whiteouts) ? 0 : -1, list);
  }
  AddLinks(plan);
}

}  // namespace whelk::root
