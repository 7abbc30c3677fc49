// Splits a script into its top-level code, its functions and its tests, each without comments and
// blank lines. The cache uses the parts to tell which edits can affect a run.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

struct CodePart {
  enum class Kind { kTopLevel, kFunction, kTest };
  Kind kind = Kind::kTopLevel;
  // The name of a function.
  std::string name{};
  // The byte offsets of a function or a test in the source.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string code{};
};

// The first part is the top-level code. A nested function belongs to the part around it. Throws an
// Error if the source cannot be parsed.
std::vector<CodePart> SplitIntoParts(std::string_view source, const std::filesystem::path& file);

}  // namespace whelk
