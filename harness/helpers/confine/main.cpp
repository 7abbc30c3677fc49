// confine [--remove EMPTY_DIRECTORY] LANDLOCK_VERSION [WRITABLE]... -- PROGRAM [ARG]...
//
// Runs a program under a Policy, allows or denies the system calls that seccomp refers to this
// helper, and exits as the program did. After the helper has exited, those system calls fail.
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include <whelk/process/helper_exit.hpp>

#include "restrict.hpp"
#include "root_mapping.hpp"
#include "syscall_check.hpp"

namespace whelk::confine {
namespace {

struct Launch {
  Policy policy;
  char** argv = nullptr;
  Fd listener;
};

int BecomeConfined(void* shared) {
  Launch& launch = *static_cast<Launch*>(shared);
  ::setsid();
  try {
    launch.listener = Restrict(launch.policy);
  } catch (const std::system_error& error) {
    ExitWithError(std::string("cannot confine a command: ") + error.what());
  }
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::execv(launch.argv[0], launch.argv);
  ExitWithError(std::string("cannot run ") + launch.argv[0] + ": " + std::strerror(errno), 127);
}

// Like vfork, but descriptors are also shared until the exec, so the parent keeps the listener.
pid_t Start(Launch& launch) {
  alignas(16) static std::array<char, std::size_t{256} << 10> stack;
  const pid_t pid = ::clone(BecomeConfined, stack.data() + stack.size(),
                            CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &launch);
  if (pid < 0) ExitWithError(std::string("cannot start a process: ") + std::strerror(errno));
  return pid;
}

void AnswerNotification(const Fd& listener, const Policy& policy) {
  seccomp_notif request{};
  if (::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return;  // Caller exited.
  seccomp_notif_resp response{};
  response.id = request.id;
  response.error = -CheckSyscall(request, policy);
  if (response.error == 0) response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
}

[[noreturn]] void Supervise(Launch& launch) {
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  const Fd mapping = launch.policy.landlock == 0 ? ListenForPrivateRoots() : Fd();
  const pid_t command = Start(launch);

  const Fd children(::signalfd(-1, &signals, 0));
  std::array<pollfd, 3> events{{{children.get(), POLLIN, 0},
                                {launch.listener.get(), POLLIN, 0},
                                {mapping.get(), POLLIN, 0}}};
  while (true) {
    ::poll(events.data(), events.size(), -1);
    if ((events[1].revents & POLLIN) != 0) AnswerNotification(launch.listener, launch.policy);
    if ((events[1].revents & POLLHUP) != 0) events[1].fd = -1;
    if ((events[2].revents & POLLIN) != 0) MapPrivateRoot(mapping);
    signalfd_siginfo info{};
    if (events[0].revents == 0 || ::read(children.get(), &info, sizeof info) <= 0) continue;
    int status = 0;
    for (pid_t pid = 0; (pid = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (pid == command) ExitLike(status);
    }
  }
}

}  // namespace
}  // namespace whelk::confine

int main(int argc, char** argv) {
  if (argc > 2 && std::strcmp(argv[1], "--remove") == 0) {
    ::rmdir(argv[2]);
    argc -= 2;
    argv += 2;
  }
  whelk::confine::Launch launch;
  int next = 2;
  for (; next < argc && std::strcmp(argv[next], "--") != 0; ++next) {
    launch.policy.writable.emplace_back(argv[next]);
  }
  if (next + 1 >= argc) return 2;
  launch.policy.landlock = static_cast<int>(std::strtol(argv[1], nullptr, 10));
  launch.argv = argv + next + 1;
  whelk::confine::Supervise(launch);
}
