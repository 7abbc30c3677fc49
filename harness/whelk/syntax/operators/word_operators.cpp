// The mutation operators for words: numbers, and the modifiers of `${...}`.
#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include <whelk/support/text.hpp>
#include <whelk/syntax/operators/operators.hpp>

namespace whelk::operators {
namespace {

// Whether digits in this position are a quantity, rather than a mode, a signal or a descriptor.
bool IsQuantity(const Site& word) {
  const Site& outer = *word.parent;
  if (word.In("Args")) {
    return outer.Is("CallExpr") && outer.Child("Args")->node != word.node &&
           !IsOneOf(CommandName(outer), {"return", "exit", "chmod", "chown", "install", "mkdir",
                                         "umask", "kill", "trap", "flock", "read", ":"}) &&
           ComparisonOf(word).sign != "-t";
  }
  if (word.In("Word")) return outer.Is("ParamExp") && outer.Modifier().find_first_of("-=") < 2;
  if (outer.Is("UnaryTest")) return false;
  return word.Is("Word") || IsOneOf(word.node->field, {"Value", "Patterns"});
}

// shift-boundary on `n -lt 3` is equivalent to raising the 3,
// so in that case the number is lowered.
bool MovesDown(const Site& word) {
  const Comparison comparison = ComparisonOf(word);
  return comparison.is_on_right ? IsOneOf(comparison.sign, {"-lt", "-ge", "<", ">="})
                                : IsOneOf(comparison.sign, {"-gt", "-le", ">", "<="});
}

// Without its default, `${x-}` differs only under `set -u`. `${x-""}` also gives an empty argument.
Event EventOfDefault(std::string_view modifier) {
  return IsOneOf(modifier, {"-", ":-"}) ? Event::kUnset : Event::kDefaultIsUsed;
}

}  // namespace

void MoveNumber(const Site& site, ChangeList& list) {
  const std::string_view digits = site.Literal();
  const auto number = ParseNumber<std::int32_t>(digits);
  // A number with a leading zero is octal or a name.
  if (!number || *number < 0 || std::to_string(*number) != digits || !IsQuantity(site)) return;
  // In `found=1`, 2 would also mean true, so the number is lowered.
  const bool moves_down = MovesDown(site) || (site.In("Value") && *number == 1);
  // Counts and statuses are never negative, so no test could distinguish `-lt 0` from `-lt -1`.
  if (moves_down && *number == 0) return;
  const std::int64_t moved = std::int64_t{*number} + (moves_down ? -1 : 1);
  Proposal proposal{"move-number", digits, std::to_string(moved)};
  if (site.In("Word") && site.parent->Is("ParamExp")) {
    proposal.trigger = When(*site.parent, Event::kDefaultIsUsed);
  }
  list.Replace(site, std::move(proposal));
}

void ChangeExpansion(const Site& site, const ScriptTraits& traits, ChangeList& list) {
  const std::string_view modifier = site.Modifier();
  if (modifier.empty()) return;
  const std::string_view prefix = site.Text().substr(0, site.OffsetOf(modifier) - site.Begin());
  // Replaces `part`, which is a prefix of the modifier, with `text`.
  const auto propose = [&](std::string_view part, std::string_view text, Event event) {
    const std::string where = Excerpt(site.Text());
    std::string changed = fmt::format("{}{}{}}}", prefix, text, modifier.substr(part.size()));
    for (auto lines = std::ranges::count(part, '\n'); lines > 0; --lines) changed += "\\\n";
    list.Replace(site, {"change-expansion", site.Text(), std::move(changed),
                        text.empty() ? fmt::format("change {} to `{}}}`", where, Printable(prefix))
                                     : fmt::format("change `{}` to `{}` in {}", part, text, where),
                        When(site, event)});
  };

  const bool has_colon = modifier.starts_with(':');
  const std::string_view sign = modifier.substr(has_colon ? 1 : 0, 1);
  const std::string_view whole_sign = modifier.substr(0, has_colon ? 2 : 1);
  const std::string_view rest = modifier.substr(whole_sign.size());
  if (IsOneOf(sign, {"-", "=", "?"})) {
    const bool is_empty = IsOneOf(rest, {"", "''", "\"\""});
    if (sign != "-" || !is_empty || traits.MayUseNounset())
      propose(modifier, "", EventOfDefault(modifier));
    if (has_colon && sign != "?" && !is_empty) propose(whole_sign, sign, Event::kEmpty);
  } else if (sign == "+") {
    propose(whole_sign, has_colon ? ":-" : "-", Event::kUnknown);
  } else if (!has_colon && IsOneOf(sign, {"%", "#", "/", "^", ","})) {
    propose(modifier, "", Event::kTrims);
    const bool is_doubled = rest.starts_with(sign);
    // Without a `*`, the longest match and the shortest match are the same.
    const bool is_greedy = IsOneOf(sign, {"%", "#"}) && Contains(rest, "*");
    if (is_doubled && (is_greedy || sign == "/"))
      propose(modifier.substr(0, 2), sign, Event::kMatchesTwice);
    if (!is_doubled && is_greedy) propose(sign, fmt::format("{0}{0}", sign), Event::kMatchesTwice);
  }
}

}  // namespace whelk::operators
