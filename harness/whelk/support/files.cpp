#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <memory>

#include <fmt/format.h>

#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

void MakeParents(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throw SystemError("cannot write " + path.string(), error.value());
}

// Uses descriptors, so that neither a concurrently added symlink nor a long path affects it.
bool RemoveAt(int parent, const char* name) {
  if (::unlinkat(parent, name, 0) == 0 || errno == ENOENT) return true;
  if (::unlinkat(parent, name, AT_REMOVEDIR) == 0) return true;
  if (errno != ENOTEMPTY && errno != EEXIST) return false;

  ::fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
  const int fd = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (fd < 0) return false;
  const auto close = [](DIR* dir) { ::closedir(dir); };
  const std::unique_ptr<DIR, decltype(close)> directory(::fdopendir(fd), close);
  if (!directory) return false;
  while (const dirent* entry = ::readdir(directory.get())) {
    const std::string_view child = entry->d_name;
    if (child != "." && child != "..") RemoveAt(fd, entry->d_name);
  }
  return ::unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

}  // namespace

Fd OpenFile(const fs::path& path, int flags) {
  Fd fd(::open(path.c_str(), flags | O_CLOEXEC, 0666));
  if (fd) return fd;
  const int code = errno;
  const bool reading = (flags & O_ACCMODE) == O_RDONLY;
  throw SystemError(fmt::format("cannot {} {}", reading ? "read" : "write", path.string()), code);
}

std::string ReadFile(const fs::path& path, std::size_t limit) {
  return ReadToEnd(OpenFile(path, O_RDONLY).get(), path, limit);
}

std::string ReadToEnd(int fd, const std::string& name, std::size_t limit) {
  const auto check = [&](std::size_t size) {
    if (size <= limit) return;
    throw Error(fmt::format("{} is larger than the limit of {} MiB", name, limit >> 20));
  };
  if (struct stat facts{}; ::fstat(fd, &facts) == 0 && S_ISREG(facts.st_mode)) {
    check(static_cast<std::size_t>(facts.st_size));
  }
  std::string content;
  while (const ssize_t count = ReadSome(fd, content)) {
    if (count < 0) throw SystemError("cannot read " + name);
    check(content.size());
  }
  return content;
}

std::string ReadExcerpt(const fs::path& path, std::size_t limit) {
  const Fd fd(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat facts{};
  if (!fd || ::fstat(fd.get(), &facts) != 0 || !S_ISREG(facts.st_mode)) return "";
  const auto read = [&](std::size_t offset, std::size_t count) {
    std::string part(count, '\0');
    const ssize_t got = ::pread(fd.get(), part.data(), count, static_cast<off_t>(offset));
    return part.substr(0, got < 0 ? 0 : static_cast<std::size_t>(got));
  };
  const auto size = static_cast<std::size_t>(facts.st_size);
  if (size <= limit) return read(0, size);
  return fmt::format("{}\n[whelk left out {} bytes here]\n{}", read(0, limit / 2), size - limit,
                     read(size - (limit / 2), limit / 2));
}

void WriteFile(const fs::path& path, std::string_view content) {
  MakeParents(path);
  const Fd fd = OpenFile(path, O_WRONLY | O_CREAT | O_TRUNC);
  if (!WriteAll(fd.get(), content)) throw SystemError("cannot write " + path.string());
}

void ReplaceFile(const fs::path& path, std::string_view content) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    WriteFile(path, content);
    return;
  }
  MakeParents(path);
  fs::path target = path;
  // Symlinks are resolved one at a time, because the last one may dangle.
  for (int hops = 0; hops < 40 && fs::is_symlink(target); ++hops) {
    target = target.parent_path() / fs::read_symlink(target);
  }
  const fs::path draft = target.parent_path() / fmt::format(".whelk-{}.tmp", ::gettid());
  const Fd fd(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666));
  if (fd && WriteAll(fd.get(), content) &&
      (!exists || ::fchmod(fd.get(), old.st_mode & ALLPERMS) == 0) &&
      ::rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const int code = errno;
  ::unlink(draft.c_str());
  throw SystemError("cannot write " + path.string(), code);
}

bool RemoveTree(const fs::path& path) noexcept { return RemoveAt(AT_FDCWD, path.c_str()); }

bool IsWithin(const fs::path& path, const fs::path& directory) {
  const fs::path relative =
      path.lexically_normal().lexically_relative(directory.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace whelk
