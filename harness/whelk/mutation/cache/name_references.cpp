#include <algorithm>
#include <cctype>

#include <whelk/mutation/cache/name_references.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

bool IsWordByte(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

// Calls `visit` with each word in lower case, and with its offset.
void ForEachIdentifier(std::string_view text, const auto& visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t begin = at;
    std::string word;
    for (; at < text.size() && IsWordByte(text[at]); ++at) {
      word += static_cast<char>(std::tolower(static_cast<unsigned char>(text[at])));
    }
    if (!word.empty()) visit(word, begin);
  }
}

// The shell or the test runner calls these without naming them in any file of the project.
bool IsCalledImplicitly(std::string_view name) {
  return name.starts_with("bats") || name.starts_with("setup") || name.starts_with("teardown") ||
         name == "command_not_found_handle";
}

}  // namespace

void NameReferences::Add(std::string_view code) {
  static const Regex kListing(
      R"((declare|typeset) +-[fF] *($|[|;)>&`])|compgen +-(A +function|c))");
  AddWords(code);
  joins_words_ = joins_words_ || Contains(code, "%s_%");
  // A subcommand such as `do-thing` is often dispatched to the function `do_thing`.
  ForEachIdentifier(ReplaceAll(code, "-", "_"),
                    [&](const std::string& word, std::size_t) { words_.insert(word); });
  if (Contains(code, "declare -") || Contains(code, "typeset -") || Contains(code, "compgen")) {
    lists_functions_ = lists_functions_ || kListing.Finds(std::string(code));
  }
}

void NameReferences::AddWords(std::string_view code) {
  ForEachIdentifier(code, [&](const std::string& word, std::size_t begin) {
    words_.insert(word);
    const char before = begin > 0 ? code[begin - 1] : ' ';
    const std::size_t next = code.find_first_not_of("\"'", begin + word.size());
    const bool before_expansion = next < code.size() && Contains("$`", code.substr(next, 1));
    if (word.find_first_not_of('_') == std::string::npos) {
      joins_words_ = joins_words_ || before_expansion || before == '=';
      return;
    }
    if (word.ends_with('_') || (before_expansion && before != '\\')) prefixes_.insert(word);
    // `${limit}s` is a duration.
    if (word.starts_with('_') || (before == '}' && word != "s")) suffixes_.insert(word);
  });
}

bool NameReferences::Matches(const std::string& word) const {
  for (std::size_t split = 1; split < word.size(); ++split) {
    if (prefixes_.contains(word.substr(0, split)) || suffixes_.contains(word.substr(split))) {
      return true;
    }
  }
  return lists_functions_ || words_.contains(word);
}

bool NameReferences::MayCall(std::span<const NameReferences* const> code, std::string_view name) {
  const auto occurs = [&](const std::string& word) {
    return std::ranges::any_of(code, [&](const auto* each) { return each->words_.contains(word); });
  };
  const bool joins = std::ranges::any_of(code, [](const auto* each) { return each->joins_words_; });
  const auto is_referenced = [&](const std::string& word) {
    for (auto at = word.find('_'); at != std::string::npos; at = word.find('_', at + 1)) {
      if (joins && occurs(word.substr(0, at)) && occurs(word.substr(at + 1))) return true;
    }
    return std::ranges::any_of(code, [&](const auto* each) { return each->Matches(word); });
  };
  // A name such as `log::error` has several words. The last may be computed from the first.
  bool any_word = false;
  bool has_words = false;
  ForEachIdentifier(name, [&](const std::string& word, std::size_t) {
    has_words = true;
    any_word = any_word || is_referenced(word);
  });
  return any_word || !has_words || IsCalledImplicitly(name);
}

}  // namespace whelk
