// Exceptions for a system call that failed.
#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include <whelk/support/error.hpp>

namespace whelk {

// Returns an Error such as "`what`: No such file or directory".
Error SystemError(std::string_view what, int code = errno);

// For the helper programs: returns `result`, or throws std::system_error if it is negative.
inline int Checked(long result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return static_cast<int>(result);
}

}  // namespace whelk
