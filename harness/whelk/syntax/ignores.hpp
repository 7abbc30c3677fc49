// The `# whelk: ignore REASON` comments of a script.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

class Ignores {
 public:
  // Throws an Error with `file` and the line for a directive that is malformed or stands alone.
  Ignores(const Site& script, const std::filesystem::path& file);

  // Why changes at `site` are ignored, if they are.
  std::optional<std::string> Reason(const Site& site) const;

 private:
  std::map<const SyntaxNode*, std::string> reasons_;
};

}  // namespace whelk::operators
