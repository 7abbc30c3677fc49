#include "partial_output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

#include <whelk/process/helper_exit.hpp>

namespace whelk::shim {
namespace {

// Returns 0 in the child. The parent gets the child's id, and can read its stdout from `output`.
pid_t ForkWithPipe(Fd& output) {
  Pipe pipe;
  if (!pipe.Open()) ExitWithError("cannot create a pipe");
  const pid_t child = ::fork();
  if (child < 0) ExitWithError("cannot fork");
  if (child != 0) {
    output = std::move(pipe.read_end);
    return child;
  }
  // Either end may have got descriptor 1, so both are closed before that descriptor is replaced.
  const Fd copy(::fcntl(pipe.write_end.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  pipe = {};
  ::dup2(copy.get(), STDOUT_FILENO);
  return 0;
}

extern "C" void InterruptWait(int /*signal*/) {}

}  // namespace

void ReportSilence(ServerConnection& connection) {
  Fd pipe;
  const pid_t child = ForkWithPipe(pipe);
  if (child == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    return;
  }
  // A daemon may keep the pipe open, so the child's end must also interrupt the wait for output.
  sigset_t child_ended{};
  sigset_t others{};
  ::sigemptyset(&child_ended);
  ::sigaddset(&child_ended, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &child_ended, &others);
  ::sigdelset(&others, SIGCHLD);
  static_cast<void>(std::signal(SIGCHLD, InterruptWait));

  bool printed = false;
  bool closed = false;
  bool ended = false;
  int ending = 0;
  while (!closed) {
    ended = ended || ::waitpid(child, &ending, WNOHANG) == child;
    pollfd readable{pipe.get(), POLLIN, 0};
    const timespec at_once{};
    const int ready = ::ppoll(&readable, 1, ended ? &at_once : nullptr, &others);
    if (ready == 0) break;
    if (ready < 0) continue;
    std::string output;
    closed = ReadSome(pipe.get(), output) <= 0 || !WriteAll(STDOUT_FILENO, output);
    printed = printed || !output.empty();
  }
  pipe.Close();
  if (!ended) ::waitpid(child, &ending, 0);
  if (closed && !printed) connection.Send(wire::Writer().Put(wire::Request::kSilence));
  if (WIFSIGNALED(ending)) ExitBySignal(WTERMSIG(ending));
  connection.Exit(WEXITSTATUS(ending));
}

void TruncateOutput(ServerConnection& connection, int percent, int status) {
  // A command such as `yes` never ends by itself.
  constexpr std::size_t kMaxOutput = std::size_t{16} << 20;
  Fd pipe;
  const pid_t child = ForkWithPipe(pipe);
  if (child == 0) return;
  std::string output;
  while (output.size() < kMaxOutput && ReadSome(pipe.get(), output) > 0) {
  }
  pipe.Close();
  int ending = 0;
  ::waitpid(child, &ending, 0);
  // A signal does not count as a failure, because it is most likely SIGPIPE from the close above.
  if (status < 0) status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 0;
  output.resize(output.size() * static_cast<std::size_t>(percent) / 100);
  WriteAll(STDOUT_FILENO, output);
  connection.Exit(status);
}

}  // namespace whelk::shim
