// The exception for everything a user can put right.
#pragma once

#include <stdexcept>

namespace whelk {

// Bad usage, bad input or an unfit machine. The message names the cause and the way out.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace whelk
