// The mutation operators for control flow: conditions, guards, `&&` and `||`.
#include <fmt/format.h>

#include <whelk/syntax/operators/operators.hpp>

namespace whelk::operators {
namespace {

bool IsList(const Site& statement) {
  const auto command = statement.Child("Cmd");
  return command && IsAndOr(*command);
}

std::string_view Between(const Site& site, std::size_t begin, std::size_t end) {
  return site.source.substr(begin, end - begin);
}

void Negate(const Site& statement, ChangeList& list) {
  if (IsEqualityTest(statement)) return;
  Proposal proposal{.operator_name = "negate-condition",
                    .description = "negate " + Excerpt(statement.Text())};
  if (statement.node->negated) {
    proposal.original = statement.Text().substr(0, statement.Text().find_first_not_of(" \t", 1));
    list.Remove(statement, std::move(proposal));
  } else {
    list.Surround(statement, "! ", "", std::move(proposal));
  }
}

// A command with side effects still runs, so only a test of the decision can kill the mutant.
void ForceOutcome(const Site& statement, bool outcome, ChangeList& list) {
  const bool assumes_program = IsProgramSearch(statement) && outcome != statement.node->negated;
  Proposal proposal{.operator_name = assumes_program ? "drop-guard" : "force-condition",
                    .original = statement.Text(),
                    .replacement = outcome ? "true" : "false",
                    .description = fmt::format("make {} always {}", Excerpt(statement.Text()),
                                               outcome ? "succeed" : "fail")};
  proposal.trigger = When(statement, outcome ? Event::kFails : Event::kSucceeds);
  if (IsPureTest(statement)) {
    proposal.trigger.effect = Effect::kRemovesSubject;
    list.ReplaceCommand(statement, std::move(proposal));
  } else {
    list.Surround(statement, "", outcome ? " || true" : " && false", std::move(proposal));
  }
}

void ChangeAndOr(const Site& command, ChangeList& list) {
  const Site left = *command.Child("X");
  const Site right = *command.Child("Y");
  const bool is_or = command.Operator() == "||";
  const bool decides = IsCondition(right) || IsPureTest(right);

  // `a && true` is equivalent to `a`, so swapping would duplicate dropping the guard.
  if (!DoesNothing(right)) {
    list.Replace(command, {"swap-and-or", command.Operator(), is_or ? "&&" : "||"});
  }
  if (is_or || decides) {
    const std::string_view tail = Between(command, left.End(), right.End());
    Proposal drop{"drop-guard", tail};
    if (is_or) {
      drop.trigger = When(left, Event::kFails, Effect::kExposesToErrexit);
    } else if (IsPureTest(right)) {
      drop.trigger = When(right, Event::kFails, Effect::kRemovesSubject);
    }
    if (!list.ReplaceCommand(command, std::move(drop))) DeleteCommand(right, list);
  }
  if (IsConstant(left) || DoesNothing(right) || (is_or && !decides)) return;
  // In a longer list, the change for the previous operator already drops the command on the left.
  if (IsList(left) && decides) return;
  if (IsPureTest(left)) {
    list.Remove(command, {.operator_name = "drop-guard",
                          .original = Between(command, left.Begin(), right.Begin()),
                          .trigger = When(left, is_or ? Event::kSucceeds : Event::kFails,
                                          Effect::kRemovesSubjectAndOperator)});
  } else {
    ForceOutcome(left, !is_or, list);
  }
}

void ChangeCondition(const Site& statement, ChangeList& list) {
  const Site* whole = &statement;
  while (!whole->In("Cond")) whole = whole->parent->parent;
  const bool is_loop = whole->parent->Is("WhileClause");
  // A negated `while read` would either behave like a forced one or never end.
  if (!IsList(statement) && (!is_loop || IsPureTest(statement))) Negate(statement, list);
  if (whole != &statement) return;
  if (is_loop) {
    ForceOutcome(statement, statement.parent->Text().starts_with("until"), list);
  } else {
    ForceOutcome(statement, true, list);
    ForceOutcome(statement, false, list);
  }
}

}  // namespace

void ChangeConditions(const Site& site, ChangeList& list) {
  if (IsAndOr(site)) ChangeAndOr(site, list);
  if (!IsStatement(site) || IsConstant(site)) return;
  if (IsCondition(site)) {
    ChangeCondition(site, list);
  } else if (IsPureTest(site) && !IsList(site)) {
    // The test's status is a function's result, or an assertion under `set -e`.
    const bool stands_alone = site.In("Stmts") || IsInBody(site);
    if (stands_alone || (site.In("Y") && IsAndOr(*site.parent))) Negate(site, list);
    if (stands_alone) ForceOutcome(site, true, list);
  }
}

}  // namespace whelk::operators
