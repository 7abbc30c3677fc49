// A syntax node together with its source and its ancestors, and the queries that mutation operators
// make about it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include <whelk/support/text.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk::operators {

// A site points to its parent, and so must not outlive the parent.
struct Site {
  std::string_view source;
  const SyntaxNode* node = nullptr;
  const Site* parent = nullptr;

  bool Is(std::string_view type) const { return node->type == type; }
  bool In(std::string_view field) const { return node->field == field; }
  std::size_t Begin() const { return node->begin; }
  // The end excludes a statement's `;` or `&`, and the lines of a heredoc that follows it.
  std::size_t End() const;
  std::string_view Text() const { return source.substr(Begin(), End() - Begin()); }

  // Child returns the first child in `field`, and Children returns all of them.
  std::optional<Site> Child(std::string_view field) const;
  std::vector<Site> Children(std::string_view field) const;

  // Returns the operator of a list, pipeline, redirection, or `[[ ]]` or arithmetic expression.
  std::string_view Operator() const;
  // For a `${...}`, returns the text between the name and the closing brace.
  std::string_view Modifier() const;
  // For a word without expansions, returns its text without quotes. Otherwise returns "".
  std::string_view Literal() const;
  // Returns the offset of `part`, which must be a view of the source.
  std::size_t OffsetOf(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - source.data());
  }
};

// Visits `site` and its descendants, parents first.
// Skips a site's children if `visit` returns false.
void Walk(const Site& site, const std::function<bool(const Site&)>& visit);

// Whether `test` is true for `site` or for any of its descendants.
bool AnyWithin(const Site& site, const std::function<bool(const Site&)>& test);

bool IsStatement(const Site& site);
bool IsComment(const Site& site);
bool IsCaseArm(const Site& site);
bool IsHeredoc(const Site& site);
// Returns the site if it is a statement, and otherwise the innermost statement around it.
const Site& StatementAround(const Site& site);

// Whether the site is a command of the form `a && b` or `a || b`.
bool IsAndOr(const Site& site);
// Whether the site is an assignment, an increment or a decrement in arithmetic.
bool IsArithmeticAssignment(const Site& site);
// Whether the site is a statement in a branch, a loop, a case arm, braces or a subshell.
bool IsInBody(const Site& site);
// Whether no sibling in the same field follows.
bool IsLast(const Site& site);

// Returns the literal name of a simple command, or of a statement that is one.
// Otherwise returns "".
std::string_view CommandName(const Site& site);

// Whether a statement has no effect but its status: a test, a search for a program,
// or a list of these.
bool IsPureTest(const Site& statement);
// Whether a statement searches for a program, as `command -v NAME` does.
bool IsProgramSearch(const Site& statement);
// Whether a statement is `:`, `true` or `false`.
bool IsConstant(const Site& statement);

// Whether a statement is a `:` or `true` without side effects.
bool DoesNothing(const Site& statement);
// Whether a statement is the condition of an `if`, `while` or `until`, or a part of that condition.
bool IsCondition(const Site& statement);

}  // namespace whelk::operators
