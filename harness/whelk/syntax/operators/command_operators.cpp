// The mutation operators for single commands: deletion, exit status, redirections and timeouts.
#include <vector>

#include <fmt/format.h>

#include <whelk/support/text.hpp>
#include <whelk/syntax/operators/operators.hpp>

namespace whelk::operators {
namespace {

// Returns the loop, function, subshell or script in which the statement runs last, if there is one.
const Site* EndedBy(const Site& statement) {
  const Site* outer = statement.parent;
  if (!IsLast(statement) || statement.In("X") || statement.In("Cond")) return nullptr;
  if (IsCaseArm(*outer)) {
    const std::string_view terminator = outer->source.substr(outer->node->operator_begin, 3);
    if (terminator.starts_with(";&") || terminator == ";;&") return nullptr;
    outer = outer->parent;
  }
  while (outer->In("Else")) outer = outer->parent;
  const bool passes_on =
      IsAndOr(*outer) || IsOneOf(outer->node->type, {"IfClause", "CaseClause", "Block"});
  return passes_on ? EndedBy(*outer->parent) : outer;
}

// Whether a jump goes where the shell would go anyway, as a `return 0` at a function's end does.
bool IsRedundantJump(const Site& statement) {
  const std::string_view text = statement.Text();
  if (!IsOneOf(text, {"continue", "return", "return 0", "exit", "exit 0"})) return false;
  const Site* ended = EndedBy(statement);
  if (ended == nullptr) return false;
  if (text == "continue") return ended->Is("ForClause") || ended->Is("WhileClause");
  return ended->Is(text.starts_with("exit") ? "File" : "FuncDecl");
}

bool HasNoEffect(const Site& statement) {
  return DoesNothing(statement) || IsRedundantJump(statement);
}

bool IsDeletable(const Site& statement) {
  const auto command = statement.Child("Cmd");
  // This statement is only a redirection. In $(<file) it is the whole substitution, and must stay.
  if (!command) return IsInBody(statement);
  if (HasNoEffect(statement) || IsPureTest(statement)) return false;
  if (IsOneOf(statement.Text(), {"set -x", "set +x"})) return false;
  // change-expansion already removes the only effect of `: "${x:=y}"`.
  if (CommandName(statement) == ":" && !statement.Child("Redirs")) return false;
  if (command->Is("DeclClause")) {
    return command->Text().starts_with("export") ||
           AnyWithin(*command, [](const Site& each) { return each.Is("CmdSubst"); });
  }
  // A pipeline that contains a compound command is not deleted,
  // because its body gets its own changes.
  if (command->Is("BinaryCmd")) return !IsAndOr(*command) && !AnyWithin(*command, IsInBody);
  return IsOneOf(command->node->type, {"CallExpr", "ArithmCmd", "LetClause"});
}

// Whether deleting a statement would duplicate a change to the enclosing statement.
bool IsDeletedWithParent(const Site& statement) {
  const Site& outer = *statement.parent;
  if (outer.Is("BinaryCmd")) {
    return !IsAndOr(outer) || (statement.In("Y") && outer.Operator() == "||");
  }
  if (outer.Is("CmdSubst") || outer.Is("ProcSubst")) return outer.Children("Stmts").size() == 1;
  return outer.Is("CoprocClause") || statement.In("Body");
}

void EmptyCaseArm(const Site& arm, ChangeList& list) {
  const std::vector<Site> body = arm.Children("Stmts");
  if (std::ranges::all_of(body, HasNoEffect)) return;
  const std::vector<Site> patterns = arm.Children("Patterns");
  const auto span = [&](const std::vector<Site>& sites) {
    return arm.source.substr(sites.front().Begin(), sites.back().End() - sites.front().Begin());
  };
  list.ReplaceCommand(
      arm, {"empty-case-arm", span(body), ":", "empty the arm " + Excerpt(span(patterns))});
}

void ChangeStatus(const Site& command, ChangeList& list) {
  const std::vector<Site> words = command.Children("Args");
  if (words.size() > 2) return;
  const std::string_view name = words.front().Text();
  // A bare `return` returns the last status, which after `||` is a failure.
  const Site& statement = *command.parent;
  const bool succeeds = words.size() == 2
                            ? words.back().Literal() == "0"
                            : !statement.In("Y") || statement.parent->Operator() != "||";
  const std::string status = succeeds ? "1" : "0";
  const std::string changed = fmt::format("{} {}", name, status);
  list.Replace(command, {"change-status", words.back().Text(), words.size() == 2 ? status : changed,
                         fmt::format("change {} to `{}`", Excerpt(command.Text()), changed)});
}

void UnwrapTimeout(const Site& command, ChangeList& list) {
  const std::vector<Site> words = command.Children("Args");
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view path = words[at].Literal();
    if (!IsOneOf(BaseName(path), {"timeout", "gtimeout"})) continue;
    const bool is_run = at == 0 || Contains(words[at - 1].Text(), "=") ||
                        IsOneOf(words[at - 1].Literal(), {"--", "busybox", "command", "env", "exec",
                                                          "nice", "nohup", "setsid", "sudo"});
    std::size_t duration = at + 1;
    while (duration < words.size() && words[duration].Text().starts_with('-')) {
      duration += IsOneOf(words[duration].Text(), {"-k", "-s", "--kill-after", "--signal"}) ? 2 : 1;
    }
    if (!is_run || duration + 1 >= words.size()) continue;
    const std::size_t begin = words[at].Begin();
    list.Remove(command, {"unwrap-timeout",
                          command.source.substr(begin, words[duration + 1].Begin() - begin)});
  }
}

void ChangeRedirection(const Site& redirection, ChangeList& list) {
  const Site& statement = *redirection.parent;
  const std::string_view sign = redirection.Operator();
  // For a device, appending is the same as overwriting.
  if (!redirection.Child("Word")->Literal().starts_with("/dev/")) {
    const auto propose = [&](const char* other) {
      list.Replace(redirection,
                   {"change-redirection", sign, other, "", When(redirection, Event::kFileExists)});
    };
    if (sign == ">" || sign == ">|") propose(">>");
    if (sign == ">>") propose(">");
    if (sign == "&>") propose("&>>");
    if (sign == "&>>") propose("&>");
  }
  if (IsHeredoc(redirection) || !statement.Child("Cmd")) return;

  const std::string_view source = redirection.source;
  std::size_t begin = redirection.Begin();
  while (begin > statement.Begin() && (source[begin - 1] == ' ' || source[begin - 1] == '\t')) {
    --begin;
  }
  // A redirection on its own line keeps its indentation.
  if (begin > 0 && source[begin - 1] == '\n') begin = redirection.Begin();
  const Proposal drop{"drop-redirection", source.substr(begin, redirection.End() - begin)};
  if (redirection.End() == statement.End()) {
    list.ReplaceCommand(redirection, drop);
  } else {
    list.Remove(redirection, drop);
  }
}

}  // namespace

void DeleteCommand(const Site& statement, ChangeList& list) {
  if (IsCondition(statement) || !IsDeletable(statement)) return;
  list.ReplaceCommand(
      statement, {"delete-command", statement.Text(), ":", "delete " + Excerpt(statement.Text())});
}

void ChangeCommands(const Site& site, ChangeList& list) {
  if (IsStatement(site) && !IsDeletedWithParent(site)) DeleteCommand(site, list);
  if (IsCaseArm(site)) EmptyCaseArm(site, list);
  if (site.In("Redirs")) ChangeRedirection(site, list);
  if (!site.Is("CallExpr")) return;
  const std::string_view name = CommandName(site);
  if (name == "return" || name == "exit") ChangeStatus(site, list);
  if (name == "break") list.Replace(site, {"swap-break-continue", name, "continue"});
  if (name == "continue") list.Replace(site, {"swap-break-continue", name, "break"});
  UnwrapTimeout(site, list);
}

}  // namespace whelk::operators
