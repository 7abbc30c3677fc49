// The exception for problems that a user can correct.
#pragma once

#include <stdexcept>

namespace whelk {

// Bad usage, bad input or an unsuitable machine. The message gives the cause and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace whelk
