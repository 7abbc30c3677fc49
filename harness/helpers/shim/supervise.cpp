#include "supervise.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include <whelk/process/helper_exit.hpp>
#include <whelk/sandbox/coreutils/signal_names.hpp>
#include <whelk/support/c_strings.hpp>

namespace whelk::shim {
namespace {

class Supervisor {
 public:
  Supervisor(ServerConnection& connection, wire::Supervision plan)
      : connection_(connection), plan_(std::move(plan)) {}

  [[noreturn]] void Run() {
    if (!plan_.foreground) ::setpgid(0, 0);
    sigset_t handled;
    ::sigemptyset(&handled);
    for (const int signal : {SIGCHLD, SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, plan_.signal}) {
      ::sigaddset(&handled, signal);
      // The command starts with the default action for these signals, even if the shell ignored
      // them.
      static_cast<void>(std::signal(signal, SIG_DFL));
    }
    sigset_t original;
    ::sigprocmask(SIG_BLOCK, &handled, &original);
    const Fd signals(::signalfd(-1, &handled, SFD_CLOEXEC));

    // Set the alarm before the command can set an alarm of its own.
    SetAlarm(plan_.duration);
    StartCommand(original);

    while (true) {
      std::array<pollfd, 2> events{
          {{signals.get(), POLLIN, 0}, {connection_.descriptor(), POLLIN, 0}}};
      ::poll(events.data(), events.size(), -1);
      if (events[0].revents != 0) {
        OnSignal(signals);
      } else if (events[1].revents != 0) {
        connection_.Receive();
        OnAlarm();
      }
    }
  }

 private:
  // posix_spawnp is not used because it refuses a script that has no #! line.
  void StartCommand(const sigset_t& mask) {
    const auto argv = CStrings(plan_.argv);
    volatile int code = 0;
    // NOLINTBEGIN(*vfork,*Vfork,*-unsafe-functions): the child only makes system calls.
    const pid_t child = ::vfork();
    if (child == 0) {
      ::sigprocmask(SIG_SETMASK, &mask, nullptr);
      ::execvp(argv[0], argv.data());
      code = errno;
      ::_exit(code == ENOENT ? 127 : 126);
    }
    // NOLINTEND(*vfork,*Vfork,*-unsafe-functions)
    if (child < 0) ExitWithError("timeout cannot fork");
    child_ = child;
    if (code == 0) return;
    WriteAll(STDERR_FILENO, "timeout: failed to run command " + plan_.quoted_command + ": " +
                                std::strerror(code) + '\n');
  }

  void SetAlarm(std::int64_t nanoseconds) {
    if (nanoseconds > 0)
      connection_.Send(wire::Writer().Put(wire::Request::kWake).Put(nanoseconds));
  }

  void OnAlarm() {
    expired_ = true;
    Deliver(plan_.signal);
  }

  void OnSignal(const Fd& signals) {
    signalfd_siginfo info{};
    if (::read(signals.get(), &info, sizeof info) != sizeof info) return;
    const auto signal = static_cast<int>(info.ssi_signo);
    if (signal == SIGCHLD) {
      int status = 0;
      if (::waitpid(child_, &status, WNOHANG) == child_) Finish(status);
    } else if (static_cast<pid_t>(info.ssi_pid) == ::getpid()) {
      return;  // This process sent the signal to its own group.
    } else if (signal == SIGALRM) {
      OnAlarm();
    } else {
      Deliver(signal);
    }
  }

  void Deliver(int signal) {
    if (plan_.kill_after > 0) {
      SetAlarm(std::exchange(plan_.kill_after, 0));
      plan_.signal = SIGKILL;
    }
    if (plan_.verbose) {
      WriteAll(STDERR_FILENO, "timeout: sending signal " + SignalName(signal) + " to command " +
                                  plan_.quoted_command + '\n');
    }
    ::kill(child_, signal);
    if (plan_.foreground) return;
    ::kill(0, signal);  // SIGKILL also ends this process, which the calling shell then reports.
    if (signal != SIGCONT) ::kill(0, SIGCONT);
  }

  [[noreturn]] void Finish(int status) {
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal != 0 && !expired_) ExitBySignal(signal);
    if (expired_ && !plan_.preserve_status && signal != SIGKILL) connection_.Exit(124);
    connection_.Exit(signal != 0 ? 128 + signal : WEXITSTATUS(status));
  }

  ServerConnection& connection_;
  wire::Supervision plan_;
  pid_t child_ = 0;
  bool expired_ = false;
};

}  // namespace

void Supervise(ServerConnection& connection, wire::Supervision plan) {
  Supervisor(connection, std::move(plan)).Run();
}

}  // namespace whelk::shim
