// Decides whether a text can refer to a file, by the words of the file's name. This stands in for
// the accesses that the kernel does not report, such as stat(2) or the lookup of a missing file.
#pragma once

#include <cctype>
#include <string>
#include <string_view>

namespace whelk {

// Calls `visit` with each run of letters, in lower case.
void ForEachWord(std::string_view text, const auto& visit) {
  std::string word;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalpha(byte) != 0 || byte >= 0x80) {
      word += static_cast<char>(std::tolower(byte));
    } else if (!word.empty()) {
      visit(word);
      word.clear();
    }
  }
  if (!word.empty()) visit(word);
}

inline std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// Whether every word of the last component of `path` is in `words`.
bool IsNamedBy(std::string_view path, const auto& words) {
  bool named = true;
  ForEachWord(BaseName(path), [&](const std::string& word) { named &= words.contains(word); });
  return named;
}

}  // namespace whelk
