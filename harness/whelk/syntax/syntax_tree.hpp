// Parses a shell script into a syntax tree, by running shfmt.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

struct SyntaxNode {
  // shfmt's name for the type, such as "FuncDecl" or "CallExpr". Empty if `field` implies the type.
  std::string type{};
  // The parent's field that contains this node, such as "Body" or "Args".
  std::string field{};
  // Byte offsets into the source.
  std::size_t begin = 0;
  std::size_t end = 0;
  // The text of a literal.
  std::string value{};
  // The children are in source order.
  std::vector<SyntaxNode> children{};
  // The offset of the operator of a list, redirection, test or arithmetic expression. It is 0 if
  // there is no operator, and also for a redirection at the very start of the source.
  std::size_t operator_begin = 0;
  // Whether a statement starts with `!`.
  bool negated = false;
};

// Returns the tree of `source`, cached by content. Throws an Error that names `file` if shfmt is
// missing or cannot parse the source.
std::shared_ptr<const SyntaxNode> ParseShell(std::string_view source,
                                             const std::filesystem::path& file);

// A statement that bash accepts and shfmt does not. The tree has one literal word in its place.
struct RefusedStatement {
  std::size_t begin = 0;
  std::size_t end = 0;
  // The start of a warning, with the file, the line and shfmt's reason.
  std::string message{};
};

// Returns the statements that ParseShell could not read, in source order. Throws as it does.
std::vector<RefusedStatement> RefusedStatements(std::string_view source,
                                                const std::filesystem::path& file);

struct FunctionDefinition {
  std::string name{};
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Returns every function definition in the tree, including nested ones, in source order.
std::vector<FunctionDefinition> Functions(const SyntaxNode& tree);

}  // namespace whelk
