#include "partial_output.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <array>

namespace whelk::shim {

void TruncateOutput(ServerConnection& connection, int percent, int status) {
  // A command such as `yes` never ends by itself.
  constexpr std::size_t kMaxOutput = std::size_t{16} << 20;
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) ExitWithError("cannot create a pipe");
  const pid_t child = ::fork();
  if (child < 0) ExitWithError("cannot fork");
  if (child == 0) {
    ::close(ends[0]);
    ::dup2(ends[1], STDOUT_FILENO);
    ::fcntl(STDOUT_FILENO, F_SETFD, 0);  // Needed if the pipe itself got descriptor 1.
    return;
  }
  ::close(ends[1]);
  std::string output;
  while (output.size() < kMaxOutput && ReadSome(ends[0], output) > 0) {
  }
  ::close(ends[0]);
  int ending = 0;
  ::waitpid(child, &ending, 0);
  // A signal does not count as a failure, because it is most likely SIGPIPE from the close above.
  if (status < 0) status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 0;
  output.resize(output.size() * static_cast<std::size_t>(percent) / 100);
  WriteAll(STDOUT_FILENO, output);
  connection.Exit(status);
}

}  // namespace whelk::shim
