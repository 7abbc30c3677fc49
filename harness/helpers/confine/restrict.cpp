#include "restrict.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/fs.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <cstddef>
#include <cstdint>
#include <system_error>

#include <whelk/process/confine/seccomp_filter.hpp>
#include <whelk/process/confine/supervised_calls.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk::confine {
namespace {

// The first Landlock versions that enforce each of these restrictions.
constexpr int kSinceTruncation = 3;
constexpr int kSinceScopes = 6;
constexpr int kSinceSocketFiles = 9;

// Newer than the headers of Linux 5.14, which many toolchains have.
constexpr unsigned long kWaitKillably = 1U << 5;
constexpr unsigned long kWithListener = SECCOMP_FILTER_FLAG_NEW_LISTENER | kWaitKillably;
constexpr std::uint64_t kRefer = 1U << 13;
constexpr std::uint64_t kTruncate = 1U << 14;
constexpr std::uint64_t kResolveUnix = 1U << 16;
constexpr std::uint64_t kAbstractSocketsAndSignals = 3;
constexpr int kSetxattrat = 463;
constexpr int kRemovexattrat = 466;
constexpr int kFileSetattr = 469;
struct Ruleset {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};

void Allow(const Fd& ruleset, const std::string& path, std::uint64_t rights) {
  const Fd file(::open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) rights &= LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate | kResolveUnix;
  const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = file.get()};
  Checked(::syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
          path);
}

void EnterLandlock(const Policy& policy) {
  Ruleset handled{.files = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                           LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                           LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                           LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                           LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM | kRefer};
  if (policy.landlock >= kSinceTruncation) handled.files |= kTruncate;
  if (policy.landlock >= kSinceScopes) handled.scopes = kAbstractSocketsAndSignals;
  if (policy.landlock >= kSinceSocketFiles) handled.files |= kResolveUnix;
  const Fd ruleset(
      Checked(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0), "Landlock"));
  for (const std::string& path : policy.writable) Allow(ruleset, path, handled.files);
  for (const char* device : {"null", "zero", "full", "random", "urandom", "tty", "ptmx", "pts"}) {
    Allow(ruleset, std::string("/dev/") + device, LANDLOCK_ACCESS_FS_WRITE_FILE);
  }
  Checked(::syscall(SYS_landlock_restrict_self, ruleset.get(), 0), "Landlock");
}

// With no_new_privs set, not even root regains capabilities by executing a program.
void DropPrivileges() {
  Checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  Checked(::syscall(SYS_capset, &header, none.data()), "capset");
}

constexpr std::uint32_t kNotify = SECCOMP_RET_USER_NOTIF;
constexpr std::uint32_t kRefuse = SECCOMP_RET_ERRNO | EACCES;
// On ENOSYS, programs fall back to an older system call, which this helper can check.
constexpr std::uint32_t kUnimplemented = SECCOMP_RET_ERRNO | ENOSYS;

// Returns a filter for everything that this version of Landlock does not restrict.
SeccompFilter LandlockGaps(int landlock) {
  SeccompFilter filter(SECCOMP_RET_KILL_PROCESS);
  for (const FileCall& call : kFileCalls) filter.On(call.number, kNotify);
  for (const int call : {kSetxattrat, kRemovexattrat, kFileSetattr, SYS_io_uring_setup}) {
    filter.On(call, kUnimplemented);
  }
  filter.On(SYS_ioctl, {.index = 1, .value = FS_IOC_SETFLAGS}, kRefuse);
  if (landlock < kSinceTruncation) {
    constexpr std::uint32_t kMask = O_ACCMODE | O_TRUNC;
    filter.On(SYS_openat, {.index = 2, .value = O_RDONLY | O_TRUNC, .mask = kMask}, kRefuse);
  }
  if (landlock < kSinceScopes) {
    for (const int call : kSignalCalls) filter.On(call, kNotify);
    filter.On(SYS_pidfd_send_signal, kUnimplemented);
  }
  if (landlock < kSinceSocketFiles) {
    filter.On(SYS_connect, kNotify);
    // A datagram needs no connection.
    filter.On(SYS_socket, {.index = 1, .value = SOCK_DGRAM, .mask = 0xf}, kRefuse);
  }
  filter.On(SYS_socket, {.index = 0, .value = AF_UNIX}, SECCOMP_RET_ALLOW);
  filter.On(SYS_socket, kRefuse);
  return filter;
}

// bubblewrap's /dev/null is the host's device, so its owner could still chmod it. If the kernel
// lacks seccomp notifications, bubblewrap is used without this protection.
Fd ProtectDevices() {
  if (::geteuid() != 0) return {};
  SeccompFilter filter(SECCOMP_RET_ALLOW);
  for (const FileCall& call : kFileCalls) {
    if (call.change == FileCall::Change::kAttributes) filter.On(call.number, kNotify);
  }
  return Fd(static_cast<int>(std::move(filter).Install(kWithListener)));
}

}  // namespace

Fd Restrict(const Policy& policy) {
  DropPrivileges();
  if (policy.landlock == 0) return ProtectDevices();
  if (SeccompFilter::kArchitecture == 0)
    throw std::system_error(ENOSYS, std::generic_category(), "seccomp");
  EnterLandlock(policy);
  return Fd(Checked(LandlockGaps(policy.landlock).Install(kWithListener), "seccomp"));
}

}  // namespace whelk::confine
