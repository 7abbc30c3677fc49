// The syntax of kubectl's jsonpath templates. document.hpp evaluates them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace whelk::mocks::internal::jsonpath {

// How deep ranges, filters and documents may nest, so that no input overflows the stack.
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
  // [3], rather than [3:].
  bool single = false;
};
struct Union {
  std::vector<Path> paths;
};
// Without a comparison, keeps the elements in which `left` finds something.
struct Filter {
  Path left;
  std::string comparison;
  Path right;
};
struct Literal {
  std::variant<std::string, std::int64_t, double, bool> value;
};
// `range`, `end`, or a mistake.
struct Word {
  std::string text;
};

struct Step {
  std::variant<Field, Wildcard, Descent, Slice, Union, Filter, Literal, Word> kind;
};

// One path for each {action}, and a literal for the text between them.
using Template = std::vector<Path>;

// Throws an Error in kubectl's words.
Template Parse(std::string_view text);

// "{.a.b}", from that or from the "a.b" and ".a.b" that --sort-by and custom-columns also take.
std::string Braced(std::string_view path);

}  // namespace whelk::mocks::internal::jsonpath
