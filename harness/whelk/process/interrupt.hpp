// Turns SIGINT, SIGTERM and SIGHUP into an exception, so that destructors end the children and
// remove the temporary files.
#pragma once

#include <exception>

namespace whelk {

class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// For main() to call once. Also makes a closed pipe a write error rather than a signal.
void CatchInterrupts();

// The signal that asked this process to stop, or 0.
int InterruptSignal();
void ThrowIfInterrupted();

// How many such signals have come.
int InterruptCount();

// Readable from the first interrupt on, or from the second. -1 before CatchInterrupts.
int InterruptDescriptor(int nth = 1);

}  // namespace whelk
