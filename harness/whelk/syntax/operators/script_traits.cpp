#include <cctype>
#include <map>
#include <string>
#include <vector>

#include <whelk/support/text.hpp>
#include <whelk/syntax/operators/operators.hpp>
#include <whelk/syntax/operators/script_traits.hpp>
#include <whelk/syntax/parse_check.hpp>

namespace whelk::operators {
namespace {

std::string_view VariableOf(const Site& expansion) {
  const auto name = expansion.Child("Param");
  return name ? std::string_view(name->node->value) : std::string_view{};
}

// Guesses from the name, which is the only clue for a variable that another file assigns.
bool IsNamedAsPlain(std::string_view variable) {
  const std::vector<std::string> words = Split(Lowercase(variable), '_');
  const auto is_amount = [](const std::string& word) { return IsOneOf(word, {"max", "num"}); };
  return std::ranges::any_of(words, is_amount) ||
         IsOneOf(words.back(),
                 {"?",        "#",     "$",       "!",         "-",       "addr",  "attempts",
                  "bashpid",  "count", "delay",   "euid",      "gid",     "grace", "hostname",
                  "interval", "ip",    "lineno",  "namespace", "pid",     "port",  "ppid",
                  "random",   "rc",    "retries", "seconds",   "timeout", "uid"});
}

// Returns the variable that a word uses as a number, or "" if there is none.
std::string_view NumberIn(const Site& word) {
  const bool is_arithmetic = word.Is("Word") && Contains(word.parent->node->type, "Arithm");
  if (is_arithmetic && !word.Literal().empty()) return word.Literal();
  const std::vector<Site> parts = word.Children("Parts");
  if (parts.size() != 1 || word.In("Parts")) return {};
  const std::vector<Site> quoted = parts.front().Children("Parts");
  const Site& part = quoted.size() == 1 ? quoted.front() : parts.front();
  const std::string_view name = VariableOf(part);
  if (name.empty() || part.Text().starts_with("${#")) return {};
  return is_arithmetic || ComparesNumbers(ComparisonOf(word).sign) ? name : std::string_view{};
}

bool SetsNounset(const Site& site) {
  if (!site.In("Args") || CommandName(*site.parent) != "set") return false;
  const std::string_view word = site.Literal();
  return word == "nounset" || (word.starts_with('-') && Contains(word, "u"));
}

bool IsLibraryOrSetsNounset(const Site& script) {
  const std::string_view shebang = ShebangOf(script.source);
  return shebang.empty() || shebang.find('u', shebang.rfind(" -")) != std::string_view::npos ||
         AnyWithin(script, SetsNounset);
}

}  // namespace

bool IsPlainText(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || (byte & 0x80) != 0 ||
           Contains("_/.-=:+,@%", {&byte, 1});
  });
}

ScriptTraits::ScriptTraits(const Site& script)
    : is_posix_(DeclaredDialect(script.source) == Dialect::kPosix),
      may_use_nounset_(IsLibraryOrSetsNounset(script)) {
  FindPlainVariables(script);
}

bool ScriptTraits::IsPlain(const Site& word) const {
  if (word.Is("ArithmExp")) return true;
  if (word.Is("Lit") || word.Is("SglQuoted")) {
    return !word.node->value.empty() && IsPlainText(word.node->value);
  }
  if (word.Is("ParamExp")) {
    if (word.Text().starts_with("${#")) return true;
    const std::string_view name = VariableOf(word);
    if (!word.Modifier().empty() || word.Child("Index") || word.Text().starts_with("${!")) {
      return false;
    }
    return plain_variables_.contains(name) || IsNamedAsPlain(name);
  }
  const std::vector<Site> parts = word.Children("Parts");
  return !parts.empty() &&
         std::ranges::all_of(parts, [&](const Site& part) { return IsPlain(part); });
}

// A variable is plain if it is used as a number, or is only ever assigned plain values.
void ScriptTraits::FindPlainVariables(const Site& script) {
  // A null pointer represents an empty or unknown value.
  std::map<std::string_view, std::vector<const SyntaxNode*>> values;
  Walk(script, [&](const Site& site) {
    // Positional parameters are skipped, because $1 has a different meaning in each function.
    const std::string_view number = NumberIn(site);
    if (!number.empty() && !ParseNumber<int>(number)) plain_variables_.insert(number);
    if (const auto name = site.Child("Name")) {
      const auto value = site.Child("Value");
      const bool only_declares = site.In("Args") && site.End() == name->End();
      if (!only_declares) values[name->Text()].push_back(value ? value->node : nullptr);
    } else if (site.In("Args") && IsOneOf(CommandName(*site.parent), {"read", "printf"})) {
      values[site.Literal()].push_back(nullptr);
    }
    return true;
  });
  const auto is_plain = [&](const SyntaxNode* value) {
    return value != nullptr && IsPlain({script.source, value});
  };
  for (bool found = true; found;) {
    found = false;
    for (const auto& [name, given] : values) {
      if (std::ranges::all_of(given, is_plain)) found |= plain_variables_.insert(name).second;
    }
  }
}

}  // namespace whelk::operators
