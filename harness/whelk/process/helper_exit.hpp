// How a helper program ends: with an error of its own, or as the command that it ran. It is
// header-only because only the static helper programs use it.
#pragma once

#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <string>
#include <string_view>

#include <whelk/support/fd.hpp>

namespace whelk {

// The signals that a helper passes on to its command, so that the caller sees one program.
inline constexpr std::array kForwardedSignals{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                              SIGUSR1, SIGUSR2, SIGALRM};

[[noreturn]] inline void ExitWithError(std::string_view why, int status = 125) {
  WriteAll(STDERR_FILENO, std::string("whelk: ").append(why) + '\n');
  ::_exit(status);
}

// Terminates this process with `signal`, without writing a core file.
[[noreturn]] inline void ExitBySignal(int signal) {
  ::prctl(PR_SET_DUMPABLE, 0);
  static_cast<void>(std::signal(signal, SIG_DFL));
  sigset_t only;
  ::sigemptyset(&only);
  ::sigaddset(&only, signal);
  ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
  ::kill(::getpid(), signal);
  ::_exit(128 + signal);
}

// `status` is from waitpid(2).
[[noreturn]] inline void ExitLike(int status) {
  if (WIFSIGNALED(status)) ExitBySignal(WTERMSIG(status));
  ::_exit(WEXITSTATUS(status));
}

}  // namespace whelk
