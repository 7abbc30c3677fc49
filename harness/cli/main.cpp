// The whelk program: turns errors into a message and a status, and ends by the signal it was sent.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include <whelk/process/interrupt.hpp>
#include <whelk/report/console.hpp>
#include <whelk/support/text.hpp>

#include "command_line.hpp"

namespace {

// Were one of 0, 1 and 2 closed, the next file to be opened would take its place. Writing to these
// stand-ins fails as it does to a closed descriptor.
void OccupyStandardDescriptors() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(fd, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

whelk::ExitCode Run(int argc, const char* const* argv) {
  whelk::Console console;
  try {
    return whelk::Dispatch(argc, argv, console);
  } catch (const std::exception& error) {
    if (whelk::InterruptSignal() == 0) {
      console.Notice("whelk: " + std::string(whelk::Trim(error.what())) + '\n');
    }
    return whelk::ExitCode::kBadInput;
  }
}

}  // namespace

int main(int argc, char** argv) {
  OccupyStandardDescriptors();
  whelk::CatchInterrupts();
  const whelk::ExitCode code = Run(argc, argv);
  // A shell stops its loop or script only if its command died of the signal.
  if (const int signal = whelk::InterruptSignal()) {
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
  }
  return static_cast<int>(code);
}
