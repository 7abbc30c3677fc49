// The exit statuses of the whelk program.
#pragma once

#include <new>
#include <system_error>

#include <whelk/support/error.hpp>

namespace whelk {

enum class ExitCode {
  kSuccess = 0,
  kFinding = 1,
  kBadInput = 2,
  // The tests fail with no mutant or fault applied.
  kBaselineFailed = 3,
  // A bug in whelk. The value is EX_SOFTWARE of sysexits.h.
  kInternalError = 70,
};

// Whether an exception comes from a bug in whelk, rather than from the input or the machine.
inline bool IsInternalError(const std::exception& error) {
  return dynamic_cast<const Error*>(&error) == nullptr &&
         dynamic_cast<const std::system_error*>(&error) == nullptr &&
         dynamic_cast<const std::bad_alloc*>(&error) == nullptr;
}

}  // namespace whelk
