#include "run_code.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include <whelk/process/helper_exit.hpp>
#include <whelk/support/c_strings.hpp>

namespace whelk::shim {
namespace {

// It is set while the signals are blocked.
pid_t code_process = 0;

extern "C" void ForwardToCode(int signal) { ::kill(code_process, signal); }

// Waits for the code. A signal that the reply or the caller ignores or handles is left as it is.
int WaitAndForwardSignals(const sigset_t& callers_mask) {
  std::vector<int> forwarded;
  for (const int signal : kForwardedSignals) {
    struct sigaction action{};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;
    static_cast<void>(std::signal(signal, ForwardToCode));
    forwarded.push_back(signal);
  }
  ::sigprocmask(SIG_SETMASK, &callers_mask, nullptr);
  int ending = 0;
  while (::waitpid(code_process, &ending, 0) < 0 && errno == EINTR) {
  }
  for (const int signal : forwarded) static_cast<void>(std::signal(signal, SIG_DFL));
  return ending;
}

}  // namespace

int RunCode(std::vector<std::string> argv, std::vector<std::string> variables) {
  // If the caller ignores SIGCHLD, the kernel would discard the child's status.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  sigset_t blocked;
  sigset_t callers_mask;
  ::sigemptyset(&blocked);
  for (const int signal : kForwardedSignals) ::sigaddset(&blocked, signal);
  ::sigprocmask(SIG_BLOCK, &blocked, &callers_mask);

  const pid_t parent = ::getpid();
  code_process = ::fork();
  if (code_process < 0) ExitWithError(std::string("cannot fork: ") + std::strerror(errno));
  if (code_process == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent) ExitBySignal(SIGKILL);
    ::sigprocmask(SIG_SETMASK, &callers_mask, nullptr);
    for (std::string& variable : variables) ::putenv(variable.data());
    ::execv(argv[0].c_str(), CStrings(argv).data());
    ExitWithError("cannot run " + argv[0] + ": " + std::strerror(errno));
  }
  const int ending = WaitAndForwardSignals(callers_mask);
  if (WIFSIGNALED(ending)) ExitBySignal(WTERMSIG(ending));
  return WEXITSTATUS(ending);
}

void RestoreInput(const std::string& input) {
  const int file = ::memfd_create("stdin", 0);
  if (file < 0 || !WriteAll(file, input) || ::lseek(file, 0, SEEK_SET) != 0 ||
      ::dup2(file, STDIN_FILENO) < 0) {
    ExitWithError(std::string("cannot pass on the input of a stub: ") + std::strerror(errno));
  }
  if (file != STDIN_FILENO) ::close(file);
}

}  // namespace whelk::shim
