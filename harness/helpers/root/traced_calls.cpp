#include "traced_calls.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>

#include <climits>

#include <whelk/process/confine/seccomp_filter.hpp>
#include <whelk/process/confine/supervised_calls.hpp>

namespace whelk::root {
namespace {

constexpr int kNone = FileCall::kNone;

// One path of a system call. The numbers after `use` are indexes of arguments.
struct PathCall {
  int number = 0;
  Use use = Use::kEnter;
  int descriptor = kNone;
  int path = 0;
  // If this is set, only a call with one of `bits` in that argument counts.
  int flags = kNone;
  std::uint32_t bits = 0;
  // Where the path starts in the argument's memory.
  std::size_t offset = 0;
};

std::vector<PathCall> ListPathCalls() {
  using enum Use;
  constexpr std::uint32_t kOpen = O_WRONLY | O_RDWR | O_CREAT | O_DIRECTORY;
  constexpr std::size_t kInAddress = offsetof(sockaddr_un, sun_path);
  std::vector<PathCall> calls{
      {SYS_openat, kChangeFile, 0, 1, 2, kOpen},
      {SYS_faccessat, kChangeFile, 0, 1, 2, W_OK},
      {SYS_faccessat2, kChangeFile, 0, 1, 2, W_OK},
      {SYS_bind, kChangeEntry, kNone, 1, kNone, 0, kInAddress},
      // An overlay keeps the machine's sockets out of reach, and a read-only mount does not.
      {SYS_connect, kEnter, kNone, 1, kNone, 0, kInAddress},
      {SYS_sendto, kEnter, kNone, 4, kNone, 0, kInAddress},
      {SYS_execve, kEnter},
      {SYS_chdir, kEnter},
      {SYS_mkdirat, kChangeEntry, 0, 1},
      {SYS_mknodat, kChangeEntry, 0, 1},
      {SYS_unlinkat, kChangeEntry, 0, 1},
      {SYS_symlinkat, kChangeEntry, 1, 2},
      {SYS_linkat, kChangeItself, 0, 1},
      {SYS_linkat, kChangeEntry, 2, 3},
      {SYS_renameat, kChangeItself, 0, 1},
      {SYS_renameat, kChangeEntry, 2, 3},
      {SYS_renameat2, kChangeItself, 0, 1},
      {SYS_renameat2, kChangeEntry, 2, 3},
#ifdef SYS_open  // Newer architectures have only the forms above.
      {SYS_open, kChangeFile, kNone, 0, 1, kOpen},
      {SYS_access, kChangeFile, kNone, 0, 1, W_OK},
      {SYS_creat, kChangeFile},
      {SYS_mkdir, kChangeEntry},
      {SYS_mknod, kChangeEntry},
      {SYS_rmdir, kChangeEntry},
      {SYS_unlink, kChangeEntry},
      {SYS_symlink, kChangeEntry, kNone, 1},
      {SYS_link, kChangeItself},
      {SYS_link, kChangeEntry, kNone, 1},
      {SYS_rename, kChangeItself},
      {SYS_rename, kChangeEntry, kNone, 1},
#endif
  };
  for (const FileCall& call : kFileCalls) {
    if (call.path == kNone) continue;
    calls.push_back({call.number, call.follows_links ? kChangeFile : kChangeItself, call.descriptor,
                     call.path});
  }
  return calls;
}

const std::vector<PathCall>& PathCalls() {
  static const std::vector<PathCall> kCalls = ListPathCalls();
  return kCalls;
}

// Returns the absolute form of a path argument, or an empty path if there is none.
fs::path ReadPath(pid_t thread, int descriptor, std::uint64_t address) {
  // The read ends early at a page that is not mapped.
  std::array<char, PATH_MAX + 1> text{};
  const iovec local{text.data(), PATH_MAX};
  const iovec remote{reinterpret_cast<void*>(address), PATH_MAX};  // NOLINT(*-no-int-to-ptr)
  ::process_vm_readv(thread, &local, 1, &remote, 1, 0);
  if (text[0] == '/' || text[0] == '\0') return text.data();
  const std::string start = descriptor == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(descriptor);
  return fs::read_symlink(kKernelFiles + ProcessDirectory(thread) + start) / text.data();
}

// Puts the text on the unused part of the thread's stack.
void ReplaceFirstArgument(pid_t thread, std::uint64_t stack, std::string text) {
  constexpr std::uint64_t kRedZone = 128;
  const std::size_t size = text.size() + 1;
  const std::uint64_t address = stack - kRedZone - size;
  const iovec local{text.data(), size};
  const iovec remote{reinterpret_cast<void*>(address), size};  // NOLINT(*-no-int-to-ptr)
  user_regs_struct registers{};
  iovec all{&registers, sizeof registers};
  if (::process_vm_writev(thread, &local, 1, &remote, 1, 0) == static_cast<ssize_t>(size) &&
      ::ptrace(PTRACE_GETREGSET, thread, NT_PRSTATUS, &all) == 0) {
#if defined(__x86_64__)
    registers.rdi = address;
#elif defined(__aarch64__)
    registers.regs[0] = address;
#endif
    if (::ptrace(PTRACE_SETREGSET, thread, NT_PRSTATUS, &all) == 0) return;
  }
  // The real tool must not run in place of its stub.
  ::kill(thread, SIGKILL);
}

void IgnoreOtherOwners(SeccompFilter& filter) {
  for (const auto& [call, user] : std::initializer_list<std::pair<int, std::size_t>>{
           {SYS_fchown, 1},
           {SYS_fchownat, 2},
#ifdef SYS_chown
           {SYS_chown, 1},
           {SYS_lchown, 1},
#endif
       }) {
    // -1 leaves the user or the group as it is.
    for (const std::size_t index : {user, user + 1})
      filter.Unless(call, index, {0, ~0U}, SECCOMP_RET_ERRNO);
  }
}

}  // namespace

void InstallFilter(bool has_all_ids) {
  if (SeccompFilter::kArchitecture == 0)
    throw std::system_error(ENOSYS, std::generic_category(), "seccomp");
  SeccompFilter filter(SECCOMP_RET_ALLOW);
  if (!has_all_ids) IgnoreOtherOwners(filter);
  for (const PathCall& call : PathCalls()) {
    if (call.flags == kNone) filter.On(call.number, SECCOMP_RET_TRACE);
    for (std::uint32_t bit = 1; bit <= call.bits; bit <<= 1) {
      if ((call.bits & bit) != 0)
        filter.On(call.number, {static_cast<std::size_t>(call.flags), bit, bit}, SECCOMP_RET_TRACE);
    }
  }
  Checked(std::move(filter).Install(0), "seccomp");
}

void HandleTracedCall(pid_t thread, const Ownership& ownership, ExecRedirect& redirect) {
  __ptrace_syscall_info info{};
  if (::ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof info, &info) <= 0) return;
  const auto& arguments = info.seccomp.args;
  for (const PathCall& call : PathCalls()) {
    if (call.number != static_cast<int>(info.seccomp.nr)) continue;
    const int descriptor =
        call.descriptor == kNone ? AT_FDCWD : static_cast<int>(arguments[call.descriptor]);
    const fs::path path = ReadPath(thread, descriptor, arguments[call.path] + call.offset);
    if (path.empty() || path == "/dev/null") continue;
    if (call.number == SYS_execve) {
      if (const auto stub = redirect.OnExec(thread, path))
        return ReplaceFirstArgument(thread, info.stack_pointer, *stub);
    }
    ownership.Prepare(path, call.use);
  }
}

}  // namespace whelk::root
