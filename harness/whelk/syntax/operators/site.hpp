// A node of a syntax tree in its surroundings, and what operators ask about it.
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

// A site points to its parent, and so must not outlive it.
struct Site {
  std::string_view source;
  const SyntaxNode* node = nullptr;
  const Site* parent = nullptr;

  bool Is(std::string_view type) const { return node->type == type; }
  bool In(std::string_view field) const { return node->field == field; }
  std::size_t Begin() const { return node->begin; }
  // Short of a statement's `;` or `&`, and of the lines of a heredoc that follow it.
  std::size_t End() const;
  std::string_view Text() const { return source.substr(Begin(), End() - Begin()); }

  // The first child in `field`, and all of them.
  std::optional<Site> Child(std::string_view field) const;
  std::vector<Site> Children(std::string_view field) const;

  // Of a list, a pipeline, a redirection, or an expression in `[[ ]]` or arithmetic.
  std::string_view Operator() const;
  // Of a `${...}`: all between the name and the closing brace.
  std::string_view Modifier() const;
  // Of a word without expansions: its text inside any quotes. Otherwise empty.
  std::string_view Literal() const;
  // Where `part`, a view of the source, begins.
  std::size_t OffsetOf(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - source.data());
  }
};

// Visits `site` and all below it, parents first. Stays out of a site for which `visit` says false.
void Walk(const Site& site, const std::function<bool(const Site&)>& visit);

// Whether `test` holds for `site` or for anything below it.
bool Holds(const Site& site, const std::function<bool(const Site&)>& test);

bool IsStatement(const Site& site);
bool IsComment(const Site& site);
bool IsCaseArm(const Site& site);
bool IsHeredoc(const Site& site);
// A command of `a && b` or `a || b`.
bool IsAndOr(const Site& site);
// An assignment or an increment, in arithmetic.
bool IsArithmeticAssignment(const Site& site);
// A statement in a branch, a loop, a case arm, braces or a subshell.
bool IsInBody(const Site& site);
// Whether no sibling in the same field follows.
bool IsLast(const Site& site);

// The literal name of a simple command, or of a statement that is one.
std::string_view CommandName(const Site& site);

// A statement that only asks: a test, a search for a program, or a list of these.
bool IsQuestion(const Site& statement);
// A statement such as `command -v NAME`.
bool IsProgramSearch(const Site& statement);
// A `:` or `true` without side effects.
bool DoesNothing(const Site& statement);
// Whether an `if`, `while` or `until` decides by this statement, or by a list that it is part of.
bool IsCondition(const Site& statement);

}  // namespace whelk::operators
