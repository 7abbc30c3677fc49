#include "kernel_files.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cctype>

namespace whelk::root {
namespace {

fs::path RealOf(const fs::path& path) { return kKernelFiles + path.native(); }

// Turns /proc/a/b into /a/b.
fs::path BelowTop(const fs::path& path) {
  const std::size_t slash = path.native().find('/', 1);
  return slash == std::string::npos ? "/" : path.native().substr(slash);
}

}  // namespace

KernelFiles::KernelFiles() {
  for (const fs::path top : {"/proc", "/sys"})
    Attach(CloneMount(RealOf(top), Access::kReadOnly), top);
  for (const fs::path top : {"/sys", "/proc"}) MountTestFiles(top, /*inside_rebuilt=*/false);
}

Fd KernelFiles::FindCovered(const fs::path& path) const {
  return Covered(path).Find(BelowTop(path));
}

void KernelFiles::MountTestFiles(const fs::path& directory, bool inside_rebuilt) {
  const Fd given = FindCovered(directory);
  const fs::path source = RealOf(PathOf(given));
  const std::vector<std::string> names = NamesIn(source);
  const bool rebuild = inside_rebuilt || !std::ranges::all_of(names, [&](const std::string& name) {
                         const auto real = StatusOf(RealOf(directory / name));
                         const auto ours = StatusOf(source / name);
                         return real && ours && !S_ISLNK(real->st_mode) &&
                                (real->st_mode & S_IFMT) == (ours->st_mode & S_IFMT);
                       });
  if (rebuild) {
    rebuilt_.AddDirectory(directory);
    for (const std::string& name : NamesIn(RealOf(directory))) {
      if (std::ranges::count(names, name) == 0)
        rebuilt_.AddSymlink(directory / name, RealOf(directory / name));
    }
  }
  const fs::path place = rebuild ? RealOf("/rebuilt" + directory.native()) : directory;
  for (const std::string& name : names) {
    if (IsDirectory(source / name)) {
      MountTestFiles(directory / name, rebuild);
    } else if (fs::is_symlink(source / name)) {
      rebuilt_.AddSymlink(directory / name, fs::read_symlink(source / name));
    } else {
      if (rebuild) rebuilt_.AddFile(directory / name, 0);
      Attach(CloneMount(source / name, Access::kWritable), place / name);
    }
  }
  if (rebuild && !inside_rebuilt) Attach(CloneMount(place, Access::kWritable), directory);
  if (rebuild && directory == "/proc") lists_processes_ = true;
}

void KernelFiles::MakeWritable(const fs::path& file) const {
  const std::string below = BelowTop(file);
  const bool of_process =
      IsAtOrBelow(file, "/proc") && (std::isdigit(below[1]) != 0 || below.starts_with("/self/") ||
                                     below.starts_with("/thread-self/"));
  struct stat status{};
  if (of_process || FindCovered(file) || ::stat(file.c_str(), &status) != 0) return;
  if (!S_ISREG(status.st_mode) || (status.st_mode & S_IWUSR) == 0) return;
  const std::string value = ContentOf(file);
  Covered(file).AddFile(below, 0644);
  const Fd copy = FindCovered(file);
  WriteAll(Fd(::open(PathOf(copy).c_str(), O_WRONLY | O_CLOEXEC)).get(), value);
  Attach(CloneMount(PathOf(copy), Access::kWritable), file);
}

void KernelFiles::OnStart(pid_t pid) const {
  const fs::path directory = "/proc/" + std::to_string(pid);
  if (lists_processes_ && !rebuilt_.Has(directory))
    rebuilt_.AddSymlink(directory, RealOf(directory));
}

void KernelFiles::OnExit(pid_t pid) const {
  if (lists_processes_) ::unlink(("/proc/" + std::to_string(pid)).c_str());
}

}  // namespace whelk::root
