// keeper CONTROL_FD PROGRAM [ARG]...
//
// Runs a program, adopts every orphan below it, and kills them all once whelk closes the control
// socket, as it also does by dying. Exits when no process is left.
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <whelk/process/keeper_report.hpp>
#include <whelk/process/proc.hpp>

namespace whelk {
namespace {

void Tell(int control, KeeperReport report) {
  ::send(control, &report, sizeof report, MSG_NOSIGNAL);
}

[[noreturn]] void BecomeCommand(int control, char** argv) {
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::setsid();
  Tell(control, {KeeperReport::kStarted, ::getpid()});
  ::execv(argv[0], argv);
  Tell(control, {KeeperReport::kCannotExec, errno});
  ::_exit(127);
}

// Only direct children are signalled, since only their pids cannot be reused meanwhile. Their own
// children become ours as they die, and go in the next round.
void KillEverything() {
  while (true) {
    bool signalled = false;
    bool refused = false;
    for (const pid_t child : proc::Children(::getpid())) {
      ::kill(-child, SIGKILL);
      (::kill(child, SIGKILL) == 0 ? signalled : refused) = true;
    }
    if (refused && !signalled) return;  // Another user's, as after sudo.
    if (::waitpid(-1, nullptr, signalled ? 0 : WNOHANG) < 0) return;
    while (::waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
}

// Returns whether any child is left.
bool Reap(int control, pid_t command) {
  while (true) {
    int status = 0;
    const pid_t pid = ::waitpid(-1, &status, WNOHANG);
    if (pid <= 0) return pid == 0;
    if (pid == command) Tell(control, {KeeperReport::kExited, status});
  }
}

int Keep(int control, char** argv) {
  sigset_t signals;
  ::sigfillset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::fcntl(control, F_SETFD, FD_CLOEXEC);

  // NOLINTBEGIN(*vfork,*Vfork,*-unsafe-functions): the child only makes system calls.
  const pid_t command = ::vfork();
  if (command == 0) BecomeCommand(control, argv);
  // NOLINTEND(*vfork,*Vfork,*-unsafe-functions)
  if (command < 0) {
    Tell(control, {KeeperReport::kCannotExec, errno});
    return 0;
  }
  for (int fd = 0; fd < control; ++fd) ::close(fd);

  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  const int children = ::signalfd(-1, &signals, SFD_NONBLOCK);
  std::array<pollfd, 2> events{{{control, POLLIN, 0}, {children, POLLIN, 0}}};
  while (Reap(control, command)) {
    ::poll(events.data(), events.size(), -1);
    if (events[0].revents != 0) {
      KillEverything();
      break;
    }
    signalfd_siginfo info{};
    while (::read(children, &info, sizeof info) > 0) {
    }
  }
  return 0;
}

}  // namespace
}  // namespace whelk

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  return whelk::Keep(static_cast<int>(std::strtol(argv[1], nullptr, 10)), argv + 2);
}
