// Turns SIGINT, SIGTERM and SIGHUP into an exception, so that destructors kill child processes and
// remove temporary files.
#pragma once

#include <exception>

namespace whelk {

class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// Installs the signal handlers; main() calls it once. It also ignores SIGPIPE, so that writing to a
// closed pipe gives an error.
void CatchInterrupts();

// Returns the signal that interrupted this process, or 0.
int InterruptSignal();
void ThrowIfInterrupted();

// Returns how many interrupts have arrived.
int InterruptCount();

// Returns a descriptor that is readable once the `nth` interrupt (1 or 2) has arrived. Returns -1
// before CatchInterrupts has been called.
int InterruptDescriptor(int nth = 1);

}  // namespace whelk
