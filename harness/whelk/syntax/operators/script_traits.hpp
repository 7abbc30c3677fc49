// Properties of a whole script that mutation operators use to avoid changes
// that no test can detect.
#pragma once

#include <set>
#include <string_view>

#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

class ScriptTraits {
 public:
  explicit ScriptTraits(const Site& script);

  bool IsPosix() const { return is_posix_; }

  // Whether `set -u` may be in effect: the script sets it, or is a library whose caller may set it.
  bool MayUseNounset() const { return may_use_nounset_; }

  // Whether a word, or a part of a word, expands to a number or a name, which needs no quotes.
  bool IsPlain(const Site& word) const;

 private:
  void FindPlainVariables(const Site& script);

  bool is_posix_;
  bool may_use_nounset_;
  std::set<std::string_view> plain_variables_;
};

// Whether text means the same with quotes and without.
bool IsPlainText(std::string_view text);

}  // namespace whelk::operators
