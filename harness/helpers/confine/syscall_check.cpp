#include "syscall_check.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <climits>

#include <whelk/process/confine/supervised_calls.hpp>
#include <whelk/process/proc.hpp>

namespace whelk::confine {
namespace {

// The thread that made a system call. A method that fails leaves the cause in errno.
class Caller {
 public:
  explicit Caller(std::uint32_t thread) : proc_("/proc/" + std::to_string(thread)) {}

  // The string at `address`, cut off after `limit` bytes.
  std::optional<std::string> Text(std::uint64_t address, std::size_t limit) const {
    const Fd memory(::open((proc_ + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
    std::string text(limit, '\0');
    if (!memory || ::pread(memory.get(), text.data(), limit, static_cast<off_t>(address)) < 0) {
      return std::nullopt;
    }
    return text.substr(0, text.find('\0'));
  }

  // Opens the file that the caller means by `path` relative to `descriptor`. An empty path means
  // the descriptor's own file.
  Fd Find(int descriptor, const std::string& path, bool follow) const {
    const int flags = O_PATH | O_CLOEXEC | (follow ? 0 : O_NOFOLLOW);
    if (const std::string own = InProc(path); !own.empty()) return Fd(::open(own.c_str(), flags));

    const bool from_directory = descriptor == AT_FDCWD || path.starts_with('/');
    const std::string name = from_directory ? "/cwd" : "/fd/" + std::to_string(descriptor);
    Fd start(::open((proc_ + name).c_str(), O_PATH | O_CLOEXEC));
    if (!start || path.empty()) return start;
    // Any other route into /proc/self would lead to this helper's files, not the caller's.
    open_how how{
        .flags = static_cast<std::uint64_t>(flags), .mode = 0, .resolve = RESOLVE_NO_MAGICLINKS};
    return Fd(
        static_cast<int>(::syscall(SYS_openat2, start.get(), path.c_str(), &how, sizeof how)));
  }

 private:
  // Translates a path by which the caller refers to itself. The result is empty for other paths.
  std::string InProc(const std::string& path) const {
    constexpr auto kAliases = std::to_array<std::pair<std::string_view, const char*>>({
        {"/proc/self/", "/"},
        {"/proc/thread-self/", "/"},
        {"/dev/fd/", "/fd/"},
        {"/dev/stdin", "/fd/0"},
        {"/dev/stdout", "/fd/1"},
        {"/dev/stderr", "/fd/2"},
    });
    for (const auto& [alias, entry] : kAliases) {
      if (path.starts_with(alias)) return proc_ + entry + path.substr(alias.size());
    }
    return {};
  }

  std::string proc_;
};

bool IsWritable(const Fd& file, const Policy& policy) {
  std::string path(PATH_MAX, '\0');
  const std::string link = "/proc/self/fd/" + std::to_string(file.get());
  const ssize_t size = ::readlink(link.c_str(), path.data(), path.size());
  if (size <= 0) return false;
  path.resize(static_cast<std::size_t>(size));
  if (!path.starts_with('/')) return true;  // A pipe or the like.
  path += '/';
  return std::ranges::any_of(policy.writable, [&](const std::string& directory) {
    return path.starts_with(directory.ends_with('/') ? directory : directory + '/');
  });
}

int CheckFileCall(const seccomp_notif& request, const FileCall& call, const Policy& policy) {
  const auto argument = [&](int index, __u64 otherwise) {
    return index == FileCall::kNone ? otherwise : request.data.args[index];
  };
  const Caller caller(request.pid);
  const std::uint64_t address = argument(call.path, 0);
  const std::optional<std::string> path = address == 0 ? "" : caller.Text(address, PATH_MAX);
  const auto descriptor = static_cast<int>(argument(call.descriptor, static_cast<__u64>(AT_FDCWD)));
  const bool follow = call.follows_links && (argument(call.flags, 0) & AT_SYMLINK_NOFOLLOW) == 0;
  const Fd file = path ? caller.Find(descriptor, *path, follow) : Fd();

  const bool mounts_decide = policy.landlock == 0;
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) return mounts_decide ? 0 : errno;
  // Scripts touch their log, which may be /dev/null.
  if (S_ISCHR(status.st_mode)) return call.change == FileCall::Change::kTimes ? 0 : EPERM;
  return mounts_decide || status.st_nlink == 0 || IsWritable(file, policy) ? 0 : EACCES;
}

int CheckConnect(const seccomp_notif& request, const Policy& policy) {
  constexpr std::size_t kPathOffset = offsetof(sockaddr_un, sun_path);
  const std::size_t size =
      std::clamp<std::size_t>(request.data.args[2], kPathOffset, sizeof(sockaddr_un));
  const Caller caller(request.pid);
  const auto path = caller.Text(request.data.args[1] + kPathOffset, size - kPathOffset);
  if (!path) return errno;
  if (path->empty()) return EACCES;  // An abstract socket may belong to any process.
  const Fd socket = caller.Find(AT_FDCWD, *path, true);
  if (!socket) return errno;
  return IsWritable(socket, policy) ? 0 : EACCES;
}

// This helper adopts orphans, so every process of the command is its descendant.
bool IsDescendant(pid_t pid) {
  for (pid_t at = pid; at > 1;) {
    const std::optional<proc::Stat> stat = proc::ReadStat(at);
    if (!stat && at == pid) return false;
    if (stat && stat->parent == ::getpid()) return true;
    at = stat ? stat->parent : pid;  // An ancestor has just exited, so start again.
  }
  return false;
}

// The command has its own session, so if one member of a group is a descendant, all members are.
bool IsDescendantGroup(pid_t group) {
  return IsDescendant(group) || std::ranges::any_of(proc::Descendants(::getpid()), [&](pid_t pid) {
           return proc::ReadStat(pid).value_or(proc::Stat{}).group == group;
         });
}

int CheckSignal(pid_t target) {
  if (target == -1 || target == INT_MIN) return EPERM;
  if (target == 0 || (target > 0 ? IsDescendant(target) : IsDescendantGroup(-target))) return 0;
  return ::kill(target, 0) == 0 ? EPERM : errno;
}

}  // namespace

int CheckSyscall(const seccomp_notif& request, const Policy& policy) {
  const auto* const call = std::ranges::find(kFileCalls, request.data.nr, &FileCall::number);
  if (call != kFileCalls.end()) return CheckFileCall(request, *call, policy);
  if (request.data.nr == SYS_connect) return CheckConnect(request, policy);
  return CheckSignal(static_cast<pid_t>(request.data.args[0]));
}

}  // namespace whelk::confine
