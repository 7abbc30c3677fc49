#include "init.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include <cstring>
#include <system_error>

#include <whelk/process/helper_exit.hpp>
#include <whelk/support/c_strings.hpp>

#include "traced_calls.hpp"

namespace whelk::root {
namespace {

volatile pid_t command_pid = 0;

extern "C" void SignalCommand(int /*signal*/, siginfo_t* info, void* /*context*/) {
  if (command_pid > 0) ::kill(command_pid, info->si_value.sival_int);
}

void StartLoopback() {
  ifreq request{};
  std::memcpy(request.ifr_name, "lo", 3);
  request.ifr_flags = IFF_UP;
  const Fd socket(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  Checked(::ioctl(socket.get(), SIOCSIFFLAGS, &request), "starting the loopback interface");
}

// Otherwise `chmod 600 /dev/stdin` would reach the machine's device.
void ReopenNullStreams() {
  const auto null = StatusOf("/dev/null");
  for (int fd = 0; null && fd <= STDERR_FILENO; ++fd) {
    struct stat status{};
    if (::fstat(fd, &status) == 0 && S_ISCHR(status.st_mode) && status.st_rdev == null->st_rdev)
      ::dup2(Fd(::open("/dev/null", O_RDWR | O_CLOEXEC)).get(), fd);
  }
}

[[noreturn]] void BecomeCommand(const Plan& plan, mode_t creation_mask, const sigset_t& mask) {
  // With these, the command could undo the mounts, or use the first process's descriptors.
  for (const int capability : {CAP_SYS_ADMIN, CAP_SYS_PTRACE})
    Checked(::prctl(PR_CAPBSET_DROP, capability, 0, 0, 0), "dropping a capability");
  InstallFilter(plan.has_all_ids);
  Checked(::chdir(plan.working_directory.c_str()), "entering " + plan.working_directory.string());
  ::umask(creation_mask);
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  std::vector<std::string> argv = plan.argv;
  ::execvp(argv[0].c_str(), CStrings(argv).data());
  const int cause = errno;
  const bool by_name = argv[0].find('/') == std::string::npos;
  ExitWithError(
      "cannot run " + argv[0] + " in the private root: " +
          (cause == ENOENT && by_name
               ? "command not found. For a shell function, start a shell that sources its file."
               : std::strerror(cause)),
      cause == ENOENT ? 127 : 126);
}

pid_t StartTraced(const Plan& plan, mode_t creation_mask, const sigset_t& mask) {
  Pipe release;
  Checked(release.Open() ? 0 : -1, "pipe");
  const pid_t pid = Checked(::fork(), "fork");
  if (pid == 0) {
    release.write_end.Close();
    if (char go = 0; ::read(release.read_end.get(), &go, 1) != 1) ::_exit(125);
    BecomeCommand(plan, creation_mask, mask);
  }
  Checked(::ptrace(PTRACE_SEIZE, pid, nullptr,
                   PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                       PTRACE_O_TRACECLONE),
          "tracing the command");
  WriteAll(release.write_end.get(), "g");
  return pid;
}

// This process must not keep a pipe open that the command has closed.
void CloseInheritedDescriptors() {
  for (const std::string& name : NamesIn(std::string(kKernelFiles) + "/proc/self/fd")) {
    if (const int fd = std::stoi(name); ::fcntl(fd, F_GETFD) == 0) ::close(fd);
  }
}

// Returns the parent's id in this pid namespace.
pid_t ParentOf(pid_t pid) {
  const auto last_number = [](const std::string& process, const char* field) {
    const std::string status = ContentOf(kKernelFiles + process + "/status");
    const std::size_t end = status.find('\n', status.find(field));
    return end == std::string::npos ? "0"
                                    : status.substr(0, end).substr(status.rfind('\t', end) + 1);
  };
  return std::stoi(last_number("/proc/" + last_number(ProcessDirectory(pid), "PPid:"), "NSpid:"));
}

class Tracer {
 public:
  Tracer(const Plan& plan, FileView& view)
      : ownership_(plan, view, kernel_files_), redirect_(plan) {}

  void Run(const Fd& report) {
    OnStart(command_pid, 0);
    while (true) {
      int status = 0;
      const pid_t pid = ::waitpid(-1, &status, __WALL);
      if (pid < 0 && errno == EINTR) continue;
      if (pid < 0) return;
      if (WIFSTOPPED(status)) {
        OnStop(pid, status);
        continue;
      }
      known_.erase(pid);
      redirect_.OnExit(pid);
      kernel_files_.OnExit(pid);
      if (pid != command_pid) continue;
      command_pid = 0;
      ::prctl(PR_SET_PDEATHSIG, 0);
      siginfo_t other{};
      const Ending ending{status,
                          ::waitid(P_ALL, 0, &other, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0};
      WriteAll(report.get(), {reinterpret_cast<const char*>(&ending), sizeof ending});
    }
  }

 private:
  void OnStop(pid_t pid, int status) {
    const int event = status >> 16;
    const int signal = WSTOPSIG(status);
    if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
      ::ptrace(PTRACE_LISTEN, pid, nullptr, 0);
      return;
    }
    try {
      if (!known_.contains(pid)) OnStart(pid, ParentOf(pid));
      if (event == PTRACE_EVENT_SECCOMP) HandleTracedCall(pid, ownership_, redirect_);
      if (event >= PTRACE_EVENT_FORK && event <= PTRACE_EVENT_CLONE) OnFork(pid);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The call goes ahead unprepared, and the kernel reports what is wrong with its path.
    }
    ::ptrace(PTRACE_CONT, pid, nullptr, event == 0 ? signal : 0);
  }

  // A new process and its parent both report, in either order.
  void OnFork(pid_t parent) {
    unsigned long message = 0;
    if (::ptrace(PTRACE_GETEVENTMSG, parent, nullptr, &message) != 0) return;
    const auto child = static_cast<pid_t>(message);
    if (!known_.contains(child) && ::kill(child, 0) == 0) OnStart(child, parent);
  }

  void OnStart(pid_t pid, pid_t parent) {
    known_.insert(pid);
    redirect_.OnFork(parent, pid);
    kernel_files_.OnStart(pid);
  }

  KernelFiles kernel_files_;
  Ownership ownership_;
  ExecRedirect redirect_;
  std::set<pid_t> known_;
};

}  // namespace

void RunInit(const Plan& plan, const Fd& report, const sigset_t& mask) {
  const mode_t creation_mask = ::umask(0);
  FileView view(plan);
  Tracer tracer(plan, view);
  StartLoopback();
  ReopenNullStreams();
  command_pid = StartTraced(plan, creation_mask, mask);
  CloseInheritedDescriptors();

  struct sigaction action{};
  action.sa_sigaction = SignalCommand;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  ::sigaction(ForwardingSignal(), &action, nullptr);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  tracer.Run(report);
}

}  // namespace whelk::root
