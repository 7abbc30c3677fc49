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
    return ::regexec(&compiled_, text.c_str(), 0, nullptr, 0) == 0;
  }

 private:
  regex_t compiled_{};
};

}  // namespace whelk
