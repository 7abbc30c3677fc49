// Command lines as GNU's tools read them. getopt_long itself keeps global state, and prints.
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
  // By long name, in the order given. --help and --version are always known.
  std::vector<std::pair<std::string_view, std::string>> options;
  std::vector<std::string> operands;
  // getopt's complaint, if any.
  std::optional<std::string> error;

  // The value that an option was last given.
  std::optional<std::string> Find(std::string_view name) const;
  bool AsksForHelp() const { return Find("help") || Find("version"); }
};

CommandLine Parse(std::span<const std::string> args, std::span<const Option> known, Order order);

// "TOOL: PROBLEM", and the hint to try --help.
Reply UsageError(const Call& call, std::string_view problem, int status);

// Hands the call to the machine's own tool of that name, with these arguments.
Reply RealTool(const Call& call, std::vector<std::string> args);

// 'text', as these tools quote in the C locale.
std::string Quote(std::string_view text);

}  // namespace whelk::gnu
