// The call stack at a failure or warning, as the shell runtime reports it.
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
  // How reliable `line` is.
  enum class Line {
    kExact,
    kUnknown,   // Bash gives the EXIT and signal traps only the text of the command.
    kReturned,  // The line of a `return`, or the first line of a function that ran to its end.
  };
  Line precision = Line::kExact;
};

struct CallStack {
  enum class Kind { kError, kExit, kTrap, kWarning };
  static constexpr std::size_t kFixedFields = 5;

  Kind kind = Kind::kError;
  int status = 1;
  // The failed command, as bash prints it.
  std::string command{};
  // The text that follows the word "failed" in the report.
  std::string suffix{};
  // The frames of the user's code, innermost first.
  std::vector<Frame> frames{};
  // Whether the failed command belongs to the runtime and not to the user.
  bool in_runtime = false;
  // If the failed command is a check, NAME=VALUE for each of its variables, or NAME if it is unset.
  std::vector<std::string> values{};
  // Under a POSIX shell, the function that the runtime called. It is empty for top-level code.
  std::string entry{};

  // Parses the fields that bats__send_stack sends.
  static CallStack Parse(std::span<const std::string> fields);
};

}  // namespace whelk::bats
