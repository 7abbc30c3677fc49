// The entry point of whelk. It turns an exception into a message and an exit status.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include <whelk/process/interrupt.hpp>
#include <whelk/report/console.hpp>
#include <whelk/support/text.hpp>

#include "command_line.hpp"

namespace {

// If descriptor 0, 1 or 2 were closed, the next file to be opened would get its number. Writing to
// these read-only replacements fails, just as it does for a closed descriptor.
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
    if (whelk::InterruptSignal() != 0) return whelk::ExitCode::kBadInput;
    const std::string message(whelk::Trim(error.what()));
    if (!whelk::IsInternalError(error)) {
      console.Notice("whelk: " + message + '\n');
      return whelk::ExitCode::kBadInput;
    }
    console.Notice("whelk: internal error: " + message +
                   "\nThis is a bug in whelk " WHELK_VERSION
                   ", not a problem with your input. Please report it with your command line.\n");
    return whelk::ExitCode::kInternalError;
  }
}

}  // namespace

int main(int argc, char** argv) {
  OccupyStandardDescriptors();
  whelk::CatchInterrupts();
  const whelk::ExitCode code = Run(argc, argv);
  // A shell stops its loop or script only if the command was killed by the signal.
  if (const int signal = whelk::InterruptSignal()) {
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
  }
  return static_cast<int>(code);
}
