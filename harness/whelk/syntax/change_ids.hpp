// Generates stable ids for mutants, from the changed code and its enclosing code,
// not from its line.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

class ChangeIds {
 public:
  static constexpr std::size_t kHashSize = 8;

  explicit ChangeIds(std::string file) : file_(std::move(file)) {}

  // Returns a new, unique id. Changes that are otherwise identical are
  // distinguished by their order.
  std::string Next(const Site& site, std::string_view operator_name);

 private:
  const std::string& ContextHash(const Site& site);

  std::string file_;
  std::map<const SyntaxNode*, std::string> context_hashes_;
  std::map<std::string, int> repeats_;
  std::set<std::string> given_;
};

}  // namespace whelk::operators
