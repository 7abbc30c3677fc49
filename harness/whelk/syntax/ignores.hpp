// Finds the comments `# whelk: ignore REASON` and `# whelk: ignore[OPERATOR] REASON`, which exempt
// statements from mutation.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

class Ignores {
 public:
  // Throws an Error with `file` and the line for a directive that is malformed or has no statement.
  Ignores(const Site& script, const std::filesystem::path& file);

  // Returns the reason why the operator's changes at `site` are ignored, if they are.
  std::optional<std::string> Reason(const Site& site, std::string_view operator_name) const;

 private:
  std::optional<std::string> ReasonOn(const SyntaxNode* node, std::string_view operator_name) const;

  // The reasons by statement and operator. An empty name stands for every operator.
  std::map<std::pair<const SyntaxNode*, std::string>, std::string> reasons_;
};

}  // namespace whelk::operators
