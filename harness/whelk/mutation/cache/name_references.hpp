// Decides whether a piece of code may call a function, directly or by a name that it computes.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

namespace whelk {

class NameReferences {
 public:
  void Add(std::string_view code);

  // Whether the pieces of code, taken together, may call the function `name`. The name may occur as
  // a word, or match a pattern such as `cmd_$x`, `${x}_hook` or `${x}_$y`.
  static bool MayCall(std::span<const NameReferences* const> code, std::string_view name);

 private:
  void AddWords(std::string_view code);
  bool Matches(const std::string& word) const;

  std::unordered_set<std::string> words_;
  std::set<std::string> prefixes_;
  std::set<std::string> suffixes_;
  // The code lists the shell's functions, and so may call any of them.
  bool lists_functions_ = false;
  // The code joins computed words with `_`, as in `${verb}_$noun`.
  bool joins_words_ = false;
};

}  // namespace whelk
