// Shell syntax trees, from shfmt.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

struct SyntaxNode {
  // As shfmt names it: "FuncDecl", "CallExpr". Empty where `field` leaves no choice.
  std::string type{};
  // The field of the parent that holds it: "Body", "Args".
  std::string field{};
  // Byte offsets into the source.
  std::size_t begin = 0;
  std::size_t end = 0;
  // The text of a literal.
  std::string value{};
  // In the order of the source.
  std::vector<SyntaxNode> children{};
  // Where the operator of a list, redirection, test or sum begins. Zero if there is none, though a
  // redirection may open the source.
  std::size_t operator_begin = 0;
  // Whether a statement starts with `!`.
  bool negated = false;
};

// The tree of `source`, which is cached by content. Throws an Error that names `file` if shfmt is
// missing or cannot read it.
std::shared_ptr<const SyntaxNode> ParseShell(std::string_view source,
                                             const std::filesystem::path& file);

struct FunctionDefinition {
  std::string name{};
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Every definition in the tree, nested ones too, in the order of the source.
std::vector<FunctionDefinition> Functions(const SyntaxNode& tree);

}  // namespace whelk
