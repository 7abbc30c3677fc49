// Decides whether a text can refer to a file, by the words of the file's name. This stands in for
// the accesses that the kernel does not report, such as stat(2) or the lookup of a missing file.
#pragma once

#include <cctype>
#include <string>
#include <string_view>

#include <whelk/support/text.hpp>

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

// Returns the name of the tool that would look for a file that starts with this word: `git` for
// .gitignore, `make` for Makefile, and otherwise the word itself.
inline std::string ToolOfSettingsFile(const std::string& word) {
  for (const std::string_view suffix :
       {"attributes", "config", "file", "ignore", "modules", "rc"}) {
    if (word.ends_with(suffix)) return word.substr(0, word.size() - suffix.size());
  }
  return word;
}

// Adds to `vocabulary` each word that IsNamedBy may look for in `path`.
void AddWordsOfName(std::string_view path, auto& vocabulary) {
  ForEachWord(BaseName(path), [&](const std::string& word) {
    vocabulary.insert({word, ToolOfSettingsFile(word)});
  });
}

// Whether every word of the last component of `path` is in `words`. A tool finds its settings
// without being told their name, so the tool's own name stands for .curlrc or Cargo.toml.
bool IsNamedBy(std::string_view path, const auto& words) {
  bool named = true;
  bool first = true;
  ForEachWord(BaseName(path), [&](const std::string& word) {
    named &= words.contains(word) ||
             (first ? words.contains(ToolOfSettingsFile(word))
                    : IsOneOf(word, "cfg conf config ini json lock mod toml yaml yml"));
    first = false;
  });
  return named;
}

}  // namespace whelk
