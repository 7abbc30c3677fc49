#include <algorithm>
#include <span>

#include <fmt/format.h>

#include <whelk/suggest/search/base_test.hpp>
#include <whelk/suggest/shell_text.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/syntax/operators/site.hpp>

namespace whelk::suggest {
namespace {

using operators::Site;

// A statement's here-documents follow its end. Comments that follow it belong to other code.
std::string WithDocuments(std::string_view text, bats::Span statement, std::size_t limit) {
  std::vector<std::string> rest = Split(text.substr(statement.end, limit - statement.end), '\n');
  while (!rest.empty() && (Trim(rest.back()).empty() || Trim(rest.back()).starts_with('#') ||
                           Trim(rest.back()) == ";")) {
    rest.pop_back();
  }
  return std::string(text.substr(statement.begin, statement.end - statement.begin)) +
         Join(rest, "\n");
}

// Returns the outermost statements in the span, except those that define tests.
std::vector<bats::Span> OutermostStatements(const bats::Outline& outline, bats::Span within) {
  std::vector<bats::Span> spans;
  for (const bats::Outline::Statement& each : outline.statements) {
    const std::size_t from = spans.empty() ? within.begin : spans.back().end;
    if (each.begin >= from && each.end <= within.end) spans.push_back({each.begin, each.end});
  }
  return spans;
}

std::vector<std::string> StatementsIn(const bats::TestFile& file, bats::Span within) {
  const std::vector<bats::Span> spans = OutermostStatements(file.outline(), within);
  std::vector<std::string> statements;
  for (std::size_t at = 0; at < spans.size(); ++at) {
    const bool has_test = std::ranges::any_of(file.outline().tests, [&](const auto& test) {
      const std::size_t brace = test.begin + test.header.length;
      return brace > spans[at].begin && brace < spans[at].end;
    });
    const std::size_t limit = at + 1 < spans.size() ? spans[at + 1].begin : within.end;
    if (!has_test) statements.push_back(WithDocuments(file.text(), spans[at], limit));
  }
  return statements;
}

std::optional<Site> OnlySubstitution(const Site& command) {
  std::vector<const SyntaxNode*> found;
  Walk(command, [&](const Site& each) {
    if (each.Is("CmdSubst")) found.push_back(each.node);
    return !each.Is("CmdSubst");
  });
  if (found.size() != 1 || found[0]->children.size() != 1) return std::nullopt;
  return Site{command.source, found[0]->children.data()};
}

Action ReadCommand(const Site& statement, const Site& command) {
  Action action;
  for (const Site& each : command.Children("Assigns")) action.assignments.emplace_back(each.Text());
  for (const Site& each : command.Children("Args")) action.words.emplace_back(each.Text());
  for (const Site& each : statement.Children("Redirs")) {
    if (IsHeredoc(each)) {
      action.input += ' ' + std::string(statement.source.substr(each.Begin()));
      break;
    }
    if (each.Operator().starts_with('<')) action.input += ' ' + std::string(each.Text());
  }
  action.uses_errexit = action.words.front() != "run" && !statement.node->negated;
  if (action.words.front() == "run") {
    const auto first = std::ranges::find_if(
        action.words.begin() + 1, action.words.end(),
        [](const std::string& word) { return !word.starts_with('-') && word != "!"; });
    action.words.erase(action.words.begin(), first);
  }
  return action;
}

// Finds the command in forms such as `out=$(COMMAND)`, `COMMAND || rc=$?` and `if COMMAND; then`.
std::optional<Action> FindCommand(const Site& statement) {
  const std::optional<Site> command = statement.Child("Cmd");
  if (!command) return std::nullopt;
  const bool is_call = command->Is("CallExpr") && command->Child("Args");
  const std::string_view name = CommandName(statement);
  if (is_call && !IsOneOf(name, "[ test") && !name.starts_with("assert"))
    return ReadCommand(statement, *command);

  const std::optional<Site> inner = [&]() -> std::optional<Site> {
    if (IsAndOr(*command) && command->Operator() == "||") return command->Child("X");
    if (command->Is("IfClause") && command->Children("Cond").size() == 1)
      return command->Child("Cond");
    if (!IsOneOf(command->node->type, "CallExpr DeclClause TestClause")) return std::nullopt;
    return OnlySubstitution(*command);
  }();
  if (!inner || AnyWithin(statement, operators::IsHeredoc)) return std::nullopt;
  std::optional<Action> action = FindCommand(*inner);
  if (action) action->uses_errexit = false;
  return action;
}

}  // namespace

Action ReadAction(const std::string& statement, const std::string& indent) {
  try {
    const auto tree = ParseShell(statement, "action.bash");
    const Site script{statement, tree.get()};
    const std::optional<Site> first = script.Child("Stmts");
    const std::optional<Action> action = first ? FindCommand(*first) : std::nullopt;
    if (action && !action->words.empty()) return *action;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a function can hold any statement.
  }
  return {.definition = fmt::format("action() {{\n{0}{0}{1}\n{0}}}", indent, statement),
          .words = {"action"},
          .uses_errexit = true};
}

std::vector<std::string> TopLevelCode(const bats::TestFile& file) {
  return StatementsIn(file, {0, file.text().size()});
}

std::optional<BaseTest> BaseTest::Read(const bats::TestFile& file, std::size_t line) {
  const auto block = std::ranges::find(file.blocks(), line, &bats::Test::line);
  if (block == file.blocks().end()) return std::nullopt;
  const bats::Outline::Test& outline = file.outline().tests[*block->block];
  if (outline.end == 0) return std::nullopt;
  BaseTest test;
  test.file_ = &file;
  test.body_ = {outline.begin + outline.header.length, outline.end - 1};
  test.statements_ = StatementsIn(file, test.body_);
  if (test.statements_.empty()) return std::nullopt;
  const std::size_t first = OutermostStatements(file.outline(), test.body_).front().begin;
  const std::string& text = file.lines()[file.LineAt(first) - 1];
  const std::size_t width = text.find_first_not_of(" \t");
  if (width > 0) test.indent_ = text.substr(0, width);
  return test;
}

std::string BaseTest::SetUp(std::size_t count) const {
  std::string lines;
  for (const std::string& each : std::span(statements_).first(count))
    lines += indent_ + each + '\n';
  return lines;
}

std::vector<std::string> BaseTest::CleanUp(std::size_t count) const {
  static const Regex kRemoval(R"(^rm(dir)?( -[a-zA-Z-]+)* [^ ;&|`(]+$)");
  const std::string set_up = SetUp(count);
  // A path must have the same value without the statements that the new test leaves out.
  std::string left_out;
  std::vector<std::string> removals;
  for (const std::string& statement : std::span(statements_).subspan(count + 1)) {
    left_out += statement + '\n';
    if (Contains(statement, "\n") || !kRemoval.Finds(statement)) continue;
    const std::string path = statement.substr(statement.rfind(' ') + 1);
    const std::set<std::string> names = VariablesIn(path);
    const auto is_assigned_in = [&](const std::string& code) {
      return std::ranges::any_of(names,
                                 [&](const auto& name) { return Contains(code, name + '='); });
    };
    const bool is_absolute = path.starts_with('$') || path.starts_with("\"$");
    if (is_absolute && !is_assigned_in(left_out) &&
        (Contains(set_up, path) || is_assigned_in(set_up)))
      removals.push_back(statement);
  }
  return removals;
}

std::string BaseTest::FileWith(const std::string& body) const {
  const std::string& text = file_->text();
  // A header of the form `name() { # @test` goes on after its brace.
  const std::size_t line_end = text.find('\n', body_.begin);
  const bool has_comment = Trim(text.substr(body_.begin, line_end - body_.begin)).starts_with('#');
  return text.substr(0, has_comment ? line_end : body_.begin) + '\n' + body +
         text.substr(body_.end);
}

}  // namespace whelk::suggest
