// Names a change by what it breaks and what that is nested in, never by its line.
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

  // An id not given before. Changes that are alike in all else are told apart by their order.
  std::string Next(const Site& site, std::string_view operator_name);

 private:
  const std::string& Address(const Site& site);

  std::string file_;
  std::map<const SyntaxNode*, std::string> addresses_;
  std::map<std::string, int> repeats_;
  std::set<std::string> given_;
};

}  // namespace whelk::operators
