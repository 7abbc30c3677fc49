// Runs shfmt, and converts its JSON into syntax nodes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {

// Returns the shfmt that the tarball includes, or else the one on PATH. Throws an Error that states
// the `purpose` if there is none.
std::filesystem::path ShfmtProgram(std::string_view purpose);

// Each function throws an Error if shfmt is missing, or if the source is nested too deeply.
struct Shfmt {
  // "bash" or "bats".
  std::string language{};
  // The name of the source in messages.
  std::string file{};

  // Returns nothing if shfmt refuses the source.
  std::optional<SyntaxNode> Tree(std::string_view source) const;

  // Returns shfmt's message if it refuses the source. This is much cheaper than Tree.
  std::optional<std::string> ErrorMessage(std::string_view source) const;
};

}  // namespace whelk
