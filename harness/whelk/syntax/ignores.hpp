// Finds the `# whelk: ignore REASON` comments of a script, which exempt statements from mutation.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

class Ignores {
 public:
  // Throws an Error with `file` and the line for a directive that is malformed or has no statement.
  Ignores(const Site& script, const std::filesystem::path& file);

  // Returns the reason why changes at `site` are ignored, or nothing if they are not ignored.
  std::optional<std::string> Reason(const Site& site) const;

 private:
  std::map<const SyntaxNode*, std::string> reasons_;
};

}  // namespace whelk::operators
