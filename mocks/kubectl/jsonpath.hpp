// Parses kubectl's jsonpath templates.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace whelk::mocks::internal::jsonpath {

// The nesting limit for ranges, filters and documents, so that no input overflows the stack.
inline constexpr int kMaxDepth = 64;

struct Step;

// Each step turns the values found so far into the next ones.
using Path = std::vector<Step>;

struct Field {
  std::string name;
};
struct Wildcard {};
struct Descent {};
struct Slice {
  std::optional<std::int64_t> start{};
  std::optional<std::int64_t> end{};
  std::optional<std::int64_t> stride{};
  // True for an index such as [3], and false for a range such as [3:].
  bool single = false;
};
struct Union {
  std::vector<Path> paths;
};
// A filter without a comparison keeps the elements in which `left` finds a value.
struct Filter {
  Path left;
  std::string comparison;
  Path right;
};
struct Literal {
  std::variant<std::string, std::int64_t, double, bool> value;
};
// A bare word: `range`, `end`, or an invalid identifier.
struct Word {
  std::string text;
};

struct Step {
  std::variant<Field, Wildcard, Descent, Slice, Union, Filter, Literal, Word> kind;
};

// A template has one path for each {action}, and a literal for the text between actions.
using Template = std::vector<Path>;

// For invalid syntax, throws an Error with kubectl's message.
Template Parse(std::string_view text);

// Returns "{.a.b}" for "{.a.b}", ".a.b" or "a.b". --sort-by and custom-columns accept all three.
std::string Braced(std::string_view path);

}  // namespace whelk::mocks::internal::jsonpath
