// Takes the quotes off an expansion, where a blank or an empty value would then break the command.
#include <cctype>
#include <map>

#include <whelk/support/text.hpp>
#include <whelk/syntax/operators.hpp>
#include <whelk/syntax/parse_check.hpp>

namespace whelk::operators {
namespace {

using Names = decltype(Traits::plain_variables);

bool IsNameCharacter(unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; }

// Text that means the same with quotes and without.
bool IsPlainText(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) {
    return IsNameCharacter(static_cast<unsigned char>(byte)) || (byte & 0x80) != 0 ||
           Contains("/.-=:+,@%", {&byte, 1});
  });
}

std::string_view VariableOf(const Site& expansion) {
  const auto name = expansion.Child("Param");
  return name ? std::string_view(name->node->value) : std::string_view{};
}

// Whether a word or a part of one always gives one field.
bool IsPlain(const Site& site, const Names& plain_variables) {
  if (site.Is("ArithmExp")) return true;
  if (site.Is("Lit") || site.Is("SglQuoted")) {
    return !site.node->value.empty() && IsPlainText(site.node->value);
  }
  if (site.Is("ParamExp")) {
    const std::string_view name = VariableOf(site);
    if (site.Text().starts_with("${#") || IsOneOf(name, {"?", "#", "$", "!", "-"})) return true;
    return plain_variables.contains(name) && site.Modifier().empty() && !site.Child("Index");
  }
  const std::vector<Site> parts = site.Children("Parts");
  return !parts.empty() && std::ranges::all_of(parts, [&](const Site& part) {
    return IsPlain(part, plain_variables);
  });
}

// The variable that a word treats as a number, if any.
std::string_view NumberIn(const Site& word) {
  const bool is_arithmetic = word.Is("Word") && Contains(word.parent->node->type, "Arithm");
  if (is_arithmetic && !word.Literal().empty()) return word.Literal();
  const std::vector<Site> parts = word.Children("Parts");
  if (parts.size() != 1 || word.In("Parts")) return {};
  const std::vector<Site> quoted = parts.front().Children("Parts");
  const Site& part = quoted.size() == 1 ? quoted.front() : parts.front();
  const std::string_view name = VariableOf(part);
  // $1 is another thing in each function.
  if (name.empty() || ParseNumber<int>(name) || part.Text().starts_with("${#")) return {};
  return is_arithmetic || ComparesNumbers(ComparisonOf(word).sign) ? name : std::string_view{};
}

Names PlainVariables(const Site& script) {
  Names plain{"BASHPID", "EUID", "LINENO", "PPID", "RANDOM", "SECONDS", "UID"};
  const Names built_in = plain;
  std::map<std::string_view, bool> only_given_plain;
  Walk(script, [&](const Site& site) {
    if (const std::string_view number = NumberIn(site); !number.empty()) plain.insert(number);
    const auto name = site.Child("Name");
    if (name && Contains(site.Text().substr(name->Text().size(), 2), "=") &&
        (site.In("Assigns") || site.In("Args"))) {
      const auto value = site.Child("Value");
      only_given_plain.try_emplace(name->Text(), true).first->second &=
          value && IsPlain(*value, built_in);
    } else if (name && site.Is("WordIter")) {
      only_given_plain[name->Text()] = false;
    } else if (site.In("Args") && IsOneOf(CommandName(*site.parent), {"read", "printf"})) {
      only_given_plain[site.Literal()] = false;
    }
    return true;
  });
  for (const auto& [name, is_plain] : only_given_plain) {
    if (is_plain) plain.insert(name);
  }
  return plain;
}

bool SetsNounset(const Site& site) {
  if (!site.In("Args") || CommandName(*site.parent) != "set") return false;
  const std::string_view word = site.Literal();
  return word == "nounset" || (word.starts_with('-') && Contains(word, "u"));
}

// Whether `word` repeats an earlier argument, or is one that a command reads as a number.
bool IsDullArgument(const Site& word) {
  const std::vector<Site> words = word.parent->Children("Args");
  const std::string_view command = words.front().Literal();
  if (IsOneOf(command, {":", "eval", "return", "exit", "shift", "sleep", "seq", "kill", "wait"})) {
    return true;
  }
  const auto first = std::ranges::find(words, word.Text(), &Site::Text);
  if (first->node != word.node) return true;
  // A program's name needs no quotes, though its path may.
  if (first == words.begin()) return word.Text().find_first_of("/@") == std::string_view::npos;
  const auto is_limit = [&](std::ptrdiff_t at) {
    return at == 1 || (at <= 3 && IsOneOf(words[1].Literal(), {"-k", "-s"}));
  };
  if (command == "timeout" && is_limit(first - words.begin())) return true;
  // `[ -z ]` is true, as `[ -z "" ]` is.
  const std::string_view sign = ComparisonOf(word).sign;
  return sign == "-z" || ComparesNumbers(sign);
}

bool QuotesMatter(const Site& word, const Traits& traits) {
  const Site& outer = *word.parent;
  if (outer.Is("CallExpr")) return word.In("Args") && !IsDullArgument(word);
  // Only bash splits the name of a file to redirect to.
  if (outer.In("Redirs")) {
    return word.In("Word") && !traits.is_posix &&
           IsOneOf(outer.Operator(), {"<", ">", ">>", ">|", "&>", "&>>"});
  }
  // There the value would become a pattern.
  if (outer.Is("BinaryTest")) return word.In("Y") && IsOneOf(outer.Operator(), {"=", "==", "!="});
  return outer.Is("WordIter") || (outer.In("Elems") && !outer.Child("Index"));
}

// Text with blanks is a message, which is not taken apart by the loss of one expansion's quotes.
bool CanStandBare(const Site& part) {
  if (part.Is("Lit")) return IsPlainText(part.Text());
  if (part.Is("CmdSubst")) return part.Text().starts_with("$(");
  return part.Text().find_first_of("'`") == std::string_view::npos &&
         !Contains(part.Modifier(), "<(") && !Contains(part.Modifier(), ">(");
}

}  // namespace

Traits::Traits(const Site& script)
    : is_posix(DeclaredDialect(script.source) == Dialect::kPosix),
      plain_variables(PlainVariables(script)) {
  const std::string_view text = WithoutBom(script.source);
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const std::size_t options = first_line.rfind(" -");
  may_refuse_unset = !text.starts_with("#!") || Holds(script, SetsNounset) ||
                     first_line.find('u', options) != std::string_view::npos;
}

void Unquote(const Site& site, const Traits& traits, ChangeList& list) {
  if (!site.Is("DblQuoted") || !site.Text().starts_with('"')) return;
  const std::vector<Site> parts = site.Children("Parts");
  if (parts.empty() || !std::ranges::all_of(parts, CanStandBare)) return;
  if (IsPlain(site, traits.plain_variables) || !QuotesMatter(*site.parent, traits)) return;
  const std::string_view bare = site.Text().substr(1, site.Text().size() - 2);
  // `"$a"b` is not `$ab`.
  const std::string_view next = site.source.substr(site.End(), 1);
  if (!next.empty() && IsNameCharacter(static_cast<unsigned char>(next.front())) &&
      IsNameCharacter(static_cast<unsigned char>(bare.back()))) {
    return;
  }
  list.Replace(site,
               {"unquote", site.Text(), std::string(bare), "unquote " + Excerpt(site.Text())});
}

}  // namespace whelk::operators
