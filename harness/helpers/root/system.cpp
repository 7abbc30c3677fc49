#include "system.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <linux/mount.h>
#include <linux/openat2.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>

#include <array>
#include <cstdlib>
#include <system_error>

namespace whelk::root {

bool IsAtOrBelow(const fs::path& path, const fs::path& directory) {
  const std::string& name = path.native();
  const std::size_t size = directory.native().size();
  return name.starts_with(directory.native()) &&
         (name.size() == size || size == 1 || name[size] == '/');
}

std::optional<struct stat> StatusOf(const fs::path& path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return std::nullopt;
  return status;
}

std::vector<std::string> NamesIn(const fs::path& directory) {
  std::vector<std::string> names;
  DIR* const listing = ::opendir(directory.c_str());
  if (listing == nullptr) return names;
  while (const dirent* entry = ::readdir(listing)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  ::closedir(listing);
  return names;
}

std::string ContentOf(const fs::path& file) {
  std::string content;
  ReadAll(Fd(::open(file.c_str(), O_RDONLY | O_CLOEXEC)).get(), content);
  return content;
}

bool IsDirectory(const fs::path& path) {
  const auto status = StatusOf(path);
  return status && S_ISDIR(status->st_mode);
}

std::string PathOf(const Fd& file) { return "/proc/self/fd/" + std::to_string(file.get()); }

std::string ProcessDirectory(pid_t pid) {
  const Fd process(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
  const std::string facts = ContentOf("/proc/self/fdinfo/" + std::to_string(process.get()));
  constexpr std::string_view kField = "\nPid:\t";
  const std::size_t at = facts.find(kField);
  const long number =
      at == std::string::npos ? pid : std::strtol(&facts[at + kField.size()], nullptr, 10);
  return "/proc/" + std::to_string(number);
}

Layer::Layer(const fs::path& top)
    : top_(Checked(::open(top.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC), top)) {}

Fd Layer::Find(const fs::path& path) const {
  open_how how{.flags = O_PATH | O_NOFOLLOW | O_CLOEXEC,
               .mode = 0,
               .resolve = RESOLVE_IN_ROOT | RESOLVE_NO_SYMLINKS};
  return Fd(static_cast<int>(::syscall(SYS_openat2, top_.get(), path.c_str(), &how, sizeof how)));
}

Fd Layer::AddDirectory(const fs::path& path) const {
  Fd found = Find(path);
  if (!found) {
    const Fd parent = AddDirectory(path.parent_path());
    const auto original = StatusOf(path);
    const mode_t mode = original && S_ISDIR(original->st_mode) ? original->st_mode : 0755;
    const std::string name = path.filename();
    if (::mkdirat(parent.get(), name.c_str(), mode | S_IRWXU) == 0 && (mode & S_ISGID) != 0)
      ::fchmodat(parent.get(), name.c_str(), mode | S_IRWXU, 0);
    found = Find(path);
  }
  // This fails for anything but a directory.
  return Fd(Checked(::openat(found.get(), ".", O_PATH | O_CLOEXEC), path));
}

Fd Layer::Create(const fs::path& path, mode_t mode) const {
  return Fd(Checked(::openat(AddDirectory(path.parent_path()).get(), path.filename().c_str(),
                             O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode),
                    path));
}

void Layer::AddFile(const fs::path& path, mode_t mode) const { Create(path, mode); }

void Layer::AddSymlink(const fs::path& path, const fs::path& target) const {
  Checked(
      ::symlinkat(target.c_str(), AddDirectory(path.parent_path()).get(), path.filename().c_str()),
      path);
}

void Layer::AddCopy(const fs::path& path, const struct stat& original) const {
  const Fd copy = Create(path, original.st_mode & ACCESSPERMS);
  const Fd source(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  while (::sendfile(copy.get(), source.get(), nullptr, std::size_t{1} << 30) > 0) {
  }
  ::futimens(copy.get(), std::array{original.st_atim, original.st_mtim}.data());
}

void Layer::AddWhiteout(const fs::path& path) const {
  Remove(path);
  Checked(::mknodat(AddDirectory(path.parent_path()).get(), path.filename().c_str(), S_IFCHR, 0),
          path);
}

void Layer::Remove(const fs::path& path) const {
  if (Has(path)) fs::remove_all(PathOf(Find(path.parent_path())) / path.filename());
}

Fd NewMount(const char* type, const MountOptions& options, unsigned attributes) {
  const std::string what = std::string("mounting ") + type;
  const Fd context(Checked(::syscall(SYS_fsopen, type, FSOPEN_CLOEXEC), what));
  for (const auto& [name, value] : options) {
    Checked(::syscall(SYS_fsconfig, context.get(),
                      value.empty() ? FSCONFIG_SET_FLAG : FSCONFIG_SET_STRING, name,
                      value.empty() ? nullptr : value.c_str(), 0),
            what);
  }
  Checked(::syscall(SYS_fsconfig, context.get(), FSCONFIG_CMD_CREATE, nullptr, nullptr, 0), what);
  return Fd(Checked(::syscall(SYS_fsmount, context.get(), FSMOUNT_CLOEXEC, attributes), what));
}

Fd CloneMount(const fs::path& source, Access access) {
  const std::string what = "mounting " + source.string();
  Fd mount(Checked(::syscall(SYS_open_tree, AT_FDCWD, source.c_str(),
                             OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE),
                   what));
  if (access == Access::kWritable) return mount;
  mount_attr change{};
  change.attr_set = MOUNT_ATTR_RDONLY;
  Checked(::syscall(SYS_mount_setattr, mount.get(), "", AT_EMPTY_PATH | AT_RECURSIVE, &change,
                    sizeof change),
          what);
  return mount;
}

void Attach(const Fd& mount, const fs::path& target) {
  Checked(::syscall(SYS_move_mount, mount.get(), "", AT_FDCWD, target.c_str(),
                    MOVE_MOUNT_F_EMPTY_PATH | MOVE_MOUNT_T_SYMLINKS),
          "mounting on " + target.string());
}

}  // namespace whelk::root
