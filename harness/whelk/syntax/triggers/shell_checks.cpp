#include <set>

#include <fmt/format.h>

#include <whelk/support/text.hpp>
#include <whelk/syntax/operators/script_traits.hpp>
#include <whelk/syntax/triggers/shell_checks.hpp>

namespace whelk::checks {
namespace {

using operators::Site;

bool IsName(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, IsWordCharacter);
}

std::optional<std::string> ValueOfExpansion(const Site& expansion) {
  const std::string_view name = StableVariableOf(expansion);
  if (name.empty()) return std::nullopt;
  const std::string_view modifier = expansion.Modifier();
  if (modifier.empty()) return fmt::format("${{{}-}}", name);
  if (modifier.starts_with('%') || modifier.starts_with('#')) {
    if (modifier.find_first_of("$`\\\"'~{}()<>\n") != std::string_view::npos) return std::nullopt;
    return fmt::format("${{{0}+${{{0}{1}}}}}", name, modifier);
  }
  const std::string_view sign = modifier.substr(0, modifier.starts_with(':') ? 2 : 1);
  if (!sign.ends_with('-') && !sign.ends_with('+')) return std::nullopt;
  const std::optional<Site> word = expansion.Child("Word");
  // Quotes inside the braces mean different things inside and outside double quotes.
  if (modifier.find_first_of("'\"") != std::string_view::npos) return std::nullopt;
  const std::optional<std::string> value = word ? ValueOf(*word) : std::string();
  if (!value || (!word && modifier != sign)) return std::nullopt;
  return fmt::format("${{{}{}{}}}", name, sign, *value);
}

// Returns the variable that a site assigns, "*" if it may assign any, or "" if it assigns none.
std::string_view AssignedBy(const Site& site) {
  const bool names_descriptor = site.In("N") && site.Text().starts_with('{');
  if (names_descriptor || IsArithmeticAssignment(site)) return "*";
  // `${ command; }` runs in the same shell.
  if (site.Is("CmdSubst") && site.Text().starts_with("${")) return "*";
  if (site.Modifier().starts_with('=') || site.Modifier().starts_with(":=")) {
    return StableVariableOf(site).empty() ? "*" : StableVariableOf(site);
  }
  const auto name = site.In("Assigns") || site.In("Args") ? site.Child("Name") : std::nullopt;
  return name ? name->Text() : std::string_view{};
}

}  // namespace

ShellCheck Matches(std::string_view value, std::string_view patterns) {
  return {fmt::format(R"(case "{}" in ({}) )", value, patterns), ";; esac; "};
}

ShellCheck Equal(std::string_view value, std::string_view other) {
  return Matches(value, fmt::format(R"("{}")", other));
}

ShellCheck Differ(std::string_view value, std::string_view other) {
  return {fmt::format(R"(case "{}" in ("{}") ;; (*) )", value, other), ";; esac; "};
}

ShellCheck Both(const ShellCheck& first, const ShellCheck& second) {
  return {first.open + second.open, second.close + first.close};
}

ShellCheck AnyElementMatches(std::string_view name, std::string_view patterns) {
  const std::string elements =
      name == "@" ? R"(${1+"$@"})" : fmt::format(R"(${{{0}[@]+"${{{0}[@]}}"}})", name);
  return Both({fmt::format("for _whelk_value in {}; do ", elements), "done; "},
              Matches("$_whelk_value", patterns));
}

ShellCheck Exists(std::string_view path) {
  return {fmt::format(R"(if [ -e "{}" ]; then )", path), "fi; "};
}

ShellCheck IsUnset(std::string_view variable) {
  return Matches(fmt::format("${{{}+set}}", variable), "''");
}

ShellCheck IsFunctionOrAlias(std::string_view name) {
  return Matches(
      fmt::format("$(LC_ALL=C; command -V {} 2>/dev/null || :)", ShellQuote(std::string(name))),
      R"(*\ function*|*\ alias*|'')");
}

ShellCheck HasOption(std::string_view letters) {
  return Matches("$-", fmt::format("*[{}]*", letters));
}

ShellCheck SplitsAtMoreThanBlanks() { return Matches("${IFS-}", "*[![:space:]]*"); }

ShellCheck LastStatusIsFailure() { return Differ("$_whelk", "0"); }

ShellCheck CannotCount() {
  return Both({"_whelk_value=; command eval _whelk_value=1 >/dev/null 2>&1; ", ""},
              Matches("$_whelk_value", "''"));
}

std::string_view StableVariableOf(const Site& expansion) {
  const std::optional<Site> parameter = expansion.Child("Param");
  if (!parameter || expansion.Child("Index")) return {};
  const std::string_view name = parameter->Text();
  const std::string_view text = expansion.Text();
  if (text.starts_with("${!") || text.starts_with("${#") || !IsName(name)) return {};
  const bool changes = name.starts_with("BASH") || name.starts_with("EPOCH") ||
                       IsOneOf(name, {"_", "LINENO", "PIPESTATUS", "RANDOM", "SECONDS", "SRANDOM"});
  return changes ? std::string_view{} : name;
}

std::optional<std::string> ValueOf(const Site& word) {
  if (word.Is("ParamExp")) return ValueOfExpansion(word);
  if (word.Is("Lit") || word.Is("SglQuoted")) {
    // The node's own value is not the source's if shfmt had to read a masked copy.
    const std::string_view text =
        word.Is("Lit") ? word.Text() : word.Text().substr(1, word.Text().size() - 2);
    return operators::IsPlainText(text) ? std::optional(std::string(text)) : std::nullopt;
  }
  if (!IsOneOf(word.node->type, {"", "Word", "DblQuoted"}) || word.Text().starts_with("$\"")) {
    return std::nullopt;
  }
  std::string value;
  for (const Site& part : word.Children("Parts")) {
    const std::optional<std::string> text = ValueOf(part);
    if (!text) return std::nullopt;
    value += *text;
  }
  return value;
}

bool MayChangeValue(const Site& statement, const Site& word) {
  std::set<std::string_view> read{"*", "IFS"};
  Walk(word, [&](const Site& each) {
    // Arithmetic reads a variable without a `$`.
    if (each.In("Param") || each.Is("Lit")) read.insert(each.node->value);
    return true;
  });
  read.erase("");
  bool changes = false;
  Walk(statement, [&](const Site& each) {
    const bool holds_word = each.Begin() <= word.Begin() && word.End() <= each.End();
    if (holds_word) return true;
    // These run later, or in another shell.
    if (IsInBody(each) || (each.In("Y") && each.parent->Is("BinaryCmd"))) return false;
    changes = changes || read.contains(AssignedBy(each));
    return !changes;
  });
  return changes;
}

}  // namespace whelk::checks
