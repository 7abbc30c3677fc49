// POSIX extended regular expressions, as in `grep -E` and bash's `=~`.
#pragma once

#include <regex.h>

#include <string>

namespace whelk {

class Regex {
 public:
  // Throws an Error that says what is wrong with `pattern`.
  explicit Regex(const std::string& pattern);
  Regex(const Regex&) = delete;
  Regex& operator=(const Regex&) = delete;
  ~Regex() { ::regfree(&compiled_); }

  // Whether part of some line matches.
  bool Finds(const std::string& text) const {
    regmatch_t whole{0, static_cast<regoff_t>(text.size())};  // NUL does not end the text.
    return ::regexec(&compiled_, text.c_str(), 0, &whole, REG_STARTEND) == 0;
  }

 private:
  regex_t compiled_{};
};

}  // namespace whelk
