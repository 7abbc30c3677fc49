// Declares the mutation operators. Each inspects one syntax node and proposes changes to it.
//
// They avoid mutants that would be harmless or endless:
//
// - No loop is forced to continue, and `while true` is left alone.
// - delete-command keeps `true`, `set -x`, definitions, a plain `local`, and a final `return 0`,
//   `exit 0` or `continue`.
// - move-number skips descriptors, modes, signals, exit statuses, and numbers with a leading zero
//   or a unit.
// - unquote skips places where no splitting happens, messages, a command's name, and variables
//   whose use or name, such as `port`, suggests a number or a single word.
// - change-redirection skips files in /dev.
// - `${x:-}` keeps its default in a script that has a shebang and no `set -u`.
#pragma once

#include <string_view>

#include <whelk/syntax/operators/change_list.hpp>
#include <whelk/syntax/operators/script_traits.hpp>
#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

// Proposes negate-condition, force-condition, drop-guard and swap-and-or, between commands.
void ChangeConditions(const Site& site, ChangeList& list);

// Proposes shift-boundary, swap-empty-test and swap-file-test, and also negate-condition and
// swap-and-or inside a test or an arithmetic expression.
void ChangeComparisons(const Site& site, ChangeList& list);

// Proposes delete-command, empty-case-arm, change-status, swap-break-continue, unwrap-timeout,
// drop-redirection and change-redirection.
void ChangeCommands(const Site& site, ChangeList& list);

// Proposes delete-command for a statement, if a test could detect its absence.
void DeleteCommand(const Site& statement, ChangeList& list);

// These propose move-number, change-expansion and unquote, respectively.
void MoveNumber(const Site& site, ChangeList& list);
void ChangeExpansion(const Site& site, const ScriptTraits& traits, ChangeList& list);
void Unquote(const Site& site, const ScriptTraits& traits, ChangeList& list);

// Proposes drop-flag, which is opt-in.
void DropFlag(const Site& site, ChangeList& list);

// The operator of which a word is an operand, in any kind of test or in arithmetic.
struct Comparison {
  std::string_view sign{};
  bool is_on_right = false;
};
Comparison ComparisonOf(const Site& word);

inline bool ComparesNumbers(std::string_view sign) {
  return IsOneOf(sign, {"-eq", "-ne", "-lt", "-le", "-gt", "-ge"});
}

// Whether a statement is a single equality test, which is negated by changing its operator.
bool IsEqualityTest(const Site& statement);

}  // namespace whelk::operators
