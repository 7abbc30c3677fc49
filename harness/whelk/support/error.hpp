// The exception for everything a user can put right.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string_view>

namespace whelk {

// Bad usage, bad input or an unfit machine. The message names the cause and the way out.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An Error that reads "`what`: No such file or directory".
Error SystemError(std::string_view what, int code = errno);

}  // namespace whelk
