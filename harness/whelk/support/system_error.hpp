// An Error for a system call that failed.
#pragma once

#include <cerrno>
#include <string_view>

#include <whelk/support/error.hpp>

namespace whelk {

// Returns an Error such as "`what`: No such file or directory".
Error SystemError(std::string_view what, int code = errno);

}  // namespace whelk
