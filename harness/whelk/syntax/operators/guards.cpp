#include <cctype>
#include <string>

#include <whelk/support/regex.hpp>
#include <whelk/syntax/operator_set.hpp>
#include <whelk/syntax/operators/guards.hpp>
#include <whelk/syntax/parse_check.hpp>

namespace whelk::operators {
namespace {

// Whether a part of a name, between characters such as `_` and `:`, is one of `words`.
bool NameHasPart(std::string_view name, const char* words) {
  std::string spaced;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    spaced += std::isalpha(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
  }
  return std::ranges::any_of(Split(spaced, ' '), [&](const std::string& part) {
    return !part.empty() && IsOneOf(part, words);
  });
}

bool EndsScript(std::string_view command) { return NameHasPart(command, "die abort fatal fail"); }

bool WritesToStandardError(const Site& statement) {
  return std::ranges::any_of(statement.Children("Redirs"), [](const Site& redirection) {
    return IsOneOf(redirection.Text(), {">&2", "1>&2", ">/dev/stderr", "> /dev/stderr"});
  });
}

// Standard output is often a function's result, so a plain `echo` is not a log message.
bool OnlyLogs(const Site& statement, bool redirected = false);

bool AllOnlyLog(const Site& parent, std::string_view field, bool redirected) {
  return std::ranges::all_of(parent.Children(field),
                             [&](const Site& each) { return OnlyLogs(each, redirected); });
}

bool BranchesOnlyLog(const Site& clause, bool redirected) {
  const auto other = clause.Child("Else");
  return AllOnlyLog(clause, "Then", redirected) && (!other || BranchesOnlyLog(*other, redirected));
}

bool OnlyLogs(const Site& statement, bool redirected) {
  const auto command = statement.Child("Cmd");
  if (!command) return false;
  redirected = redirected || WritesToStandardError(statement);
  if (command->Is("Block")) return AllOnlyLog(*command, "Stmts", redirected);
  if (command->Is("IfClause")) return BranchesOnlyLog(*command, redirected);
  if (IsAndOr(*command)) {
    return IsPureTest(*command->Child("X")) && OnlyLogs(*command->Child("Y"), redirected);
  }
  const std::string_view text = command->Text();
  if (IsOneOf(text, {"set -x", "set +x", "set -o xtrace"})) return true;
  if (text.starts_with("PS4=") || text.starts_with("export PS4=")) return true;
  const std::string_view name = CommandName(statement);
  if (IsOneOf(name, "echo printf cat")) return redirected;
  return NameHasPart(name, "log logger debug trace info warn warning") && !EndsScript(name) &&
         !NameHasPart(name, "get collect capture rotate read check write");
}

// Whether the site is in a log statement, or in a condition that only chooses log statements.
bool AffectsOnlyLogs(const Site& site) {
  if (IsAndOr(site) && OnlyLogs(*site.Child("Y")) && IsPureTest(*site.Child("X"))) return true;
  for (const Site* at = &site; at->parent != nullptr; at = at->parent) {
    if (at->In("Cond") && !at->parent->Is("WhileClause") && BranchesOnlyLog(*at->parent, false)) {
      return true;
    }
    if (IsStatement(*at) && OnlyLogs(*at)) return true;
  }
  return false;
}

// Returns the `if` of which the site is the whole condition, or null.
const Site* ClauseDecidedBy(const Site& site) {
  return site.In("Cond") && !site.parent->Is("WhileClause") ? site.parent : nullptr;
}

// Where a program has a fallback, both branches should do the same. Only a test without the program
// adds anything, and the drop-guard mutant asks for that one.
bool OnlyChoosesFallback(const Site& site, const Change& change) {
  const Site* clause = ClauseDecidedBy(site);
  return clause != nullptr && clause->Child("Else") && IsProgramSearch(site) &&
         change.operator_name != "drop-guard";
}

// `mkdir -p` and `rm -f` do nothing if there is nothing to do, so a test before them only saves
// time.
bool ForcesIdempotentCommand(const Site& site, const Change& change) {
  const auto is_idempotent = [](const Site& statement) {
    const std::string_view text = statement.Text();
    return text.starts_with("mkdir -p ") || text.starts_with("rm -f ");
  };
  const auto tests_existence = [](const Site& statement) {
    const std::string text = ReplaceAll(ReplaceAll(statement.Text(), "[[", "["), "! ", "");
    return IsOneOf(text.substr(0, 5), {"[ -d ", "[ -e ", "[ -f "}) &&
           !statement.Child("Cmd")->Is("BinaryCmd");
  };
  if (IsAndOr(site)) {
    return change.operator_name == "drop-guard" && site.Operator() == "&&" &&
           tests_existence(*site.Child("X")) && is_idempotent(*site.Child("Y"));
  }
  const Site* clause = ClauseDecidedBy(site);
  return clause != nullptr && !clause->Child("Else") && change.replacement.starts_with("true") &&
         tests_existence(site) && std::ranges::all_of(clause->Children("Then"), is_idempotent);
}

// `if [ -z "$x" ]; then x=1; fi` is the long form of `${x:=1}`, which is not a guard.
bool OnlySetsDefault(const Site& site) {
  static const Regex kTestsEmpty(
      R"(^(\[\[?|test) -z "?\$\{?[A-Za-z_][A-Za-z0-9_]*(:?-)?\}?"?( \]\]?)?;?$)");
  const Site& condition = StatementAround(site);
  const Site* clause = ClauseDecidedBy(condition);
  if (clause == nullptr || clause->Child("Else")) return false;
  const std::vector<Site> body = clause->Children("Then");
  if (body.size() != 1 || !kTestsEmpty.Finds(std::string(condition.Text()))) return false;
  const auto command = body.front().Child("Cmd");
  if (!command || !command->Is("CallExpr") || command->Child("Args")) return false;
  const std::string_view name = command->Child("Assigns")->Child("Name")->Text();
  return AnyWithin(condition,
                   [&](const Site& each) { return each.In("Param") && each.Text() == name; });
}

// Whether deleting the statement removes error handling.
bool HandlesErrors(const Site& statement) {
  const std::string_view name = CommandName(statement);
  if (name == "set") return whelk::Contains(statement.Text(), "pipefail");
  if (name == "exit" || name == "return") return !IsOneOf(statement.Text(), {"exit 0", "return 0"});
  return name == "trap" || EndsScript(name);
}

// The status of a substitution is lost in an argument, in `[[ ]]`, and in the list of a `for`.
bool IsInArgument(const Site& statement) {
  if (!statement.parent->Is("CmdSubst") || !IsLast(statement)) return false;
  for (const Site* at = statement.parent; !IsStatement(*at); at = at->parent) {
    if (at->In("Args") || at->In("Items") || at->Is("TestClause")) return true;
  }
  return false;
}

// Without `pipefail`, such a pipeline succeeds whatever its input is.
bool EndsInFilter(const Site& statement) {
  const auto command = statement.Child("Cmd");
  return command && command->Is("BinaryCmd") && !IsAndOr(*command) &&
         IsOneOf(CommandName(*command->Child("Y")), "cut head sed sort tail tr uniq wc");
}

// A suite that runs under one bash cannot take both branches.
bool TestsBashVersion(const Site& site) {
  const Site& statement = StatementAround(site);
  return (IsPureTest(statement) || IsCondition(statement)) &&
         whelk::Contains(statement.Text(), "BASH_VERS");
}

bool EnablesErrexit(const Site& site) {
  if (!site.Is("CallExpr")) return false;
  const std::string_view name = CommandName(site);
  // A sourced file may enable it.
  if (name == "source" || name == ".") return true;
  if (name == "trap") return whelk::Contains(site.Text(), "ERR");
  return name == "set" && std::ranges::any_of(site.Children("Args"), [](const Site& word) {
           const std::string_view flag = word.Literal();
           return flag == "errexit" || (flag.starts_with('-') && whelk::Contains(flag, "e"));
         });
}

}  // namespace

Guards::Guards(const Site& script) {
  const std::string_view shebang = ShebangOf(script.source);
  may_use_pipefail_ = shebang.empty() || whelk::Contains(script.source, "pipefail");
  may_exit_on_error_ =
      shebang.empty() || whelk::Contains(shebang, " -e") || AnyWithin(script, EnablesErrexit);
}

bool Guards::Contains(const Site& site, const Change& change) const {
  const std::string& name = change.operator_name;
  if (name == "delete-command") return IsStatement(site) && HandlesErrors(site);
  if (name == "change-expansion") {
    return site.Modifier().starts_with(":?") || site.Modifier().starts_with('?');
  }
  // A change to or from `-e` shows only with a file of an unexpected type, which is rarely
  // realistic.
  const std::string_view original = site.source.substr(change.begin, change.end - change.begin);
  if (name == "swap-file-test" && (original == "-e" || change.replacement == "-e")) return false;
  return IsGuardOperator(name) && !IsNeedlessOrTrue(site) && !AffectsOnlyLogs(site) &&
         !TestsBashVersion(site) && !OnlyChoosesFallback(site, change) &&
         !ForcesIdempotentCommand(site, change) && !OnlySetsDefault(site);
}

bool Guards::IsNeedlessOrTrue(const Site& list) const {
  if (!IsAndOr(list) || list.Operator() != "||" || !DoesNothing(*list.Child("Y"))) return false;
  const Site left = *list.Child("X");
  if (OnlyLogs(left) || left.Text().starts_with("rm -f ")) return true;
  if (IsOneOf(CommandName(left), "echo printf") && !left.Child("Redirs")) return true;
  if (!may_use_pipefail_ && EndsInFilter(left)) return true;
  const Site& statement = *list.parent;
  if (IsInArgument(statement)) return true;
  const bool status_is_used = statement.parent->Is("BinaryCmd") || IsLast(statement);
  return !may_exit_on_error_ && !status_is_used;
}

}  // namespace whelk::operators
