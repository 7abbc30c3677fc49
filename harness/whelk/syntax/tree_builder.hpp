// Builds a syntax tree while it reads shfmt's JSON, which is over 100 times as large as the source.
#pragma once

#include <cstddef>
#include <istream>
#include <optional>

#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {

inline constexpr std::size_t kMaxTreeDepth = 1000;

struct BuiltTree {
  // There is no tree if the JSON is invalid or too deep.
  std::optional<SyntaxNode> tree{};
  bool too_deep = false;
};

// Adds `base` to every offset.
BuiltTree BuildTree(std::istream& json, std::size_t base);

}  // namespace whelk
