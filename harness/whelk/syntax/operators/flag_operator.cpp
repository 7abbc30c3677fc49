// The opt-in mutation operator that drops one flag of a command.
#include <cctype>
#include <map>

#include <fmt/format.h>

#include <whelk/support/text.hpp>
#include <whelk/syntax/operators/operators.hpp>

namespace whelk::operators {
namespace {

// For a command whose one-letter flags can be combined, returns the letters that take a value.
std::optional<std::string_view> LettersWithValue(std::string_view command) {
  static const std::map<std::string_view, std::string_view> kCommands{
      {"cat", ""},
      {"cd", ""},
      {"chmod", ""},
      {"chown", ""},
      {"cmp", "in"},
      {"cp", "St"},
      {"cut", "bcdf"},
      {"curl", "AbcCdDeEFHKmoPQrTuUwxXyYz"},
      {"diff", "CIUx"},
      {"grep", "ABCdDefm"},
      {"gzip", "S"},
      {"head", "cn"},
      {"jq", "fL"},
      {"ln", "St"},
      {"ls", "ITw"},
      {"mapfile", "CcdnOsu"},
      {"mkdir", "m"},
      {"mktemp", "p"},
      {"mv", "St"},
      {"read", "adinNptu"},
      {"readlink", ""},
      {"rm", ""},
      {"rmdir", ""},
      {"rsync", "BefMT"},
      {"sed", "efil"},
      {"set", "o"},
      {"shopt", ""},
      {"sort", "koStT"},
      {"tail", "cns"},
      {"tar", "bCfFgHIKLNTVX"},
      {"tee", ""},
      {"touch", "drt"},
      {"tr", ""},
      {"uniq", "fsw"},
      {"unzip", "dPx"},
      {"wc", ""},
      {"wget", "aABDeiIloOPQRtTUwX"}};
  const auto found = kCommands.find(BaseName(command));
  return found == kCommands.end() ? std::nullopt : std::optional(found->second);
}

bool IsFlagLetter(char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; }

bool IsFlag(std::string_view word) {
  const std::size_t dashes = word.find_first_not_of('-');
  return (dashes == 1 || dashes == 2) && IsFlagLetter(word[dashes]);
}

// Returns the index of the word that names the command, after wrappers such as `sudo`.
std::size_t WrappedCommand(const std::vector<Site>& words) {
  if (!IsOneOf(words.front().Literal(), "builtin command env exec nice nohup sudo timeout"))
    return 0;
  const auto known = std::ranges::find_if(
      words, [](const Site& word) { return LettersWithValue(word.Literal()).has_value(); });
  return known == words.end() ? 0 : static_cast<std::size_t>(known - words.begin());
}

}  // namespace

void DropFlag(const Site& site, ChangeList& list) {
  if (!site.Is("CallExpr")) return;
  const std::vector<Site> words = site.Children("Args");
  if (words.empty() || IsProgramSearch(*site.parent)) return;
  const std::size_t first = WrappedCommand(words);
  const std::string_view name = words[first].Literal();
  // The words of these commands that start with a dash are operators or data.
  if (IsOneOf(name, ": [ echo eval expr find kill printf test timeout trap")) return;
  const std::optional<std::string_view> with_value = LettersWithValue(name);
  const auto describe = [&](std::string_view flag) {
    return fmt::format("drop {} from {}", Excerpt(flag), Excerpt(words[first].Text()));
  };
  for (std::size_t at = first + 1; at < words.size() && words[at].Text() != "--"; ++at) {
    const std::string_view word = words[at].Text();
    if (!IsFlag(word) || (name == "set" && word == "-x")) continue;
    const bool is_cluster = with_value && word[1] != '-';
    const std::size_t valued =
        is_cluster ? word.find_first_of(*with_value) : std::string_view::npos;
    const std::size_t begin = words[at - 1].End();
    // `sed -i` has a value only if the value is attached.
    const bool value_follows = valued == word.size() - 1 && (name != "sed" || word[valued] != 'i');
    if (value_follows && at + 1 < words.size()) ++at;
    if (is_cluster && word.size() > 2 && valued != 1) {
      for (std::size_t i = 1; i < std::min(valued, word.size()) && IsFlagLetter(word[i]); ++i) {
        list.Replace(site,
                     {"drop-flag", word.substr(i, 1), "", describe(std::string{'-', word[i]})});
      }
      continue;
    }
    const std::string_view dropped = site.source.substr(begin, words[at].End() - begin);
    const Proposal proposal{"drop-flag", dropped, "", describe(dropped)};
    if (words[at].End() == site.parent->End()) {
      list.ReplaceCommand(site, proposal);
    } else {
      list.Remove(site, proposal);
    }
  }
}

}  // namespace whelk::operators
