// The operators. Each looks at one site, and proposes what it can break there.
#pragma once

#include <string_view>

#include <whelk/syntax/operators/change_list.hpp>
#include <whelk/syntax/operators/script_traits.hpp>
#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

// negate-condition, force-condition, drop-guard and swap-and-or, between commands.
void ChangeConditions(const Site& site, ChangeList& list);

// shift-boundary, swap-empty-test and swap-file-test, and the logic within a test or a sum.
void ChangeComparisons(const Site& site, ChangeList& list);

// delete-command, empty-case-arm, change-status, swap-break-continue, unwrap-timeout,
// drop-redirection and change-redirection.
void ChangeCommands(const Site& site, ChangeList& list);

// Proposes delete-command for a statement, if it is of a kind that can be missed.
void DeleteCommand(const Site& statement, ChangeList& list);

// move-number, change-expansion and unquote.
void MoveNumber(const Site& site, ChangeList& list);
void ChangeExpansion(const Site& site, const ScriptTraits& traits, ChangeList& list);
void Unquote(const Site& site, const ScriptTraits& traits, ChangeList& list);

// The operator that has this word for an operand, in any kind of test or in arithmetic.
struct Comparison {
  std::string_view sign{};
  bool is_on_right = false;
};
Comparison ComparisonOf(const Site& word);

inline bool ComparesNumbers(std::string_view sign) {
  return IsOneOf(sign, {"-eq", "-ne", "-lt", "-le", "-gt", "-ge"});
}

// Whether a statement is one test for equality, which is negated by changing its operator.
bool IsEqualityTest(const Site& statement);

}  // namespace whelk::operators
