// The unquote mutation operator. It removes the quotes around an expansion where a value that is
// empty or contains a blank would then break the command.
#include <vector>

#include <whelk/support/text.hpp>
#include <whelk/syntax/operators/operators.hpp>

namespace whelk::operators {
namespace {

// Whether unquoting `word` is not worth a mutant, because it repeats an earlier argument or the
// command reads it as a number.
bool IsNotWorthUnquoting(const Site& word) {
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
  // `[ -z ]` is true, just as `[ -z "" ]` is.
  const std::string_view sign = ComparisonOf(word).sign;
  return sign == "-z" || ComparesNumbers(sign);
}

bool QuotesMatter(const Site& word, const ScriptTraits& traits) {
  const Site& outer = *word.parent;
  if (outer.Is("CallExpr")) return word.In("Args") && !IsNotWorthUnquoting(word);
  // Only bash applies word splitting to the target of a redirection.
  if (outer.In("Redirs")) {
    return word.In("Word") && !traits.IsPosix() &&
           IsOneOf(outer.Operator(), {"<", ">", ">>", ">|", "&>", "&>>"});
  }
  // On the right of a comparison in `[[ ]]`, an unquoted value becomes a pattern.
  if (outer.Is("BinaryTest")) return word.In("Y") && IsOneOf(outer.Operator(), {"=", "==", "!="});
  return outer.Is("WordIter") || (outer.In("Elems") && !outer.Child("Index"));
}

// Excludes literal text that contains blanks, and anything that would parse differently unquoted.
bool ParsesUnquoted(const Site& part) {
  if (part.Is("Lit")) return IsPlainText(part.Text());
  if (part.Is("CmdSubst")) return part.Text().starts_with("$(");
  return part.Text().find_first_of("'`") == std::string_view::npos &&
         !Contains(part.Modifier(), "<(") && !Contains(part.Modifier(), ">(");
}

}  // namespace

void Unquote(const Site& site, const ScriptTraits& traits, ChangeList& list) {
  if (!site.Is("DblQuoted") || !site.Text().starts_with('"')) return;
  const std::vector<Site> parts = site.Children("Parts");
  if (parts.empty() || !std::ranges::all_of(parts, ParsesUnquoted)) return;
  if (traits.IsPlain(site) || !QuotesMatter(*site.parent, traits)) return;
  const std::string_view bare = site.Text().substr(1, site.Text().size() - 2);
  // Unquoting `"$a"b` would give `$ab`, which is a different variable.
  const std::string_view next = site.source.substr(site.End(), 1);
  if (!next.empty() && IsWordCharacter(next.front()) && IsWordCharacter(bare.back())) {
    return;
  }
  list.Replace(site, {"unquote", site.Text(), std::string(bare), "unquote " + Excerpt(site.Text()),
                      When(site, Event::kSplits)});
}

}  // namespace whelk::operators
