// Where in the user's code something went wrong.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace whelk::bats {

struct Frame {
  std::string function{};
  std::string file{};
  std::size_t line = 0;
  // How far `line` can be trusted.
  enum class Line {
    kExact,
    kUnknown,   // Bash gives the EXIT and signal traps only the command's text.
    kReturned,  // That of a `return`, or the start of a function that ran to its end.
  };
  Line precision = Line::kExact;
};

struct CallStack {
  enum class Kind { kError, kExit, kTrap, kWarning };
  static constexpr std::size_t kFixedFields = 5;

  Kind kind = Kind::kError;
  int status = 1;
  // As bash prints it.
  std::string command{};
  // To follow the word "failed".
  std::string suffix{};
  // Innermost first, without those of the runtime.
  std::vector<Frame> frames{};
  // Whether a command of the runtime failed, rather than one of the user's.
  bool in_runtime = false;

  // From the fields that bats__send_stack sends.
  static CallStack Parse(std::span<const std::string> fields);
};

}  // namespace whelk::bats
