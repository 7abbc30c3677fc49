// Parses command lines, and formats usage errors, as GNU tools do. getopt_long is not used because
// it keeps global state and prints its errors.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <whelk/sandbox/reply.hpp>

namespace whelk::gnu {

struct Option {
  enum Value { kNone, kRequired, kOptional };
  std::string_view name;
  char letter = '\0';
  Value value = kNone;
};

// Whether options may follow an operand.
enum class Order { kMixed, kOptionsFirst };

struct CommandLine {
  // The long name and value of each option, in order. --help and --version are always accepted.
  std::vector<std::pair<std::string_view, std::string>> options;
  std::vector<std::string> operands;
  // The error message that getopt would print.
  std::optional<std::string> error;

  // Returns the last value given for the option, or nothing if the option is absent.
  std::optional<std::string> Find(std::string_view name) const;
  bool AsksForHelp() const { return Find("help") || Find("version"); }
};

CommandLine Parse(std::span<const std::string> args, std::span<const Option> known, Order order);

// Returns a reply that prints "TOOL: PROBLEM" and the hint to try --help.
Reply UsageError(const Call& call, std::string_view problem, int status);

// Returns a reply that executes the real tool of the same name with `args`.
Reply RealTool(const Call& call, std::vector<std::string> args);

// Quotes `text` as GNU tools do in the C locale.
std::string Quote(std::string_view text);

}  // namespace whelk::gnu
