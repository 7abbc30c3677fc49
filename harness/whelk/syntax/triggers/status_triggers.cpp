#include <fmt/format.h>

#include <whelk/syntax/operators/operators.hpp>
#include <whelk/syntax/triggers/shell_checks.hpp>
#include <whelk/syntax/triggers/status_triggers.hpp>

namespace whelk {
namespace {

using operators::Site;
using ShellChecks = std::vector<ShellCheck>;

// Adds the cases in which a word of a test is an error, which prints a message or ends the shell.
// Returns false if they cannot be listed.
bool AddErrorsOfWord(const Site& word, ShellChecks& errors) {
  const std::optional<std::string> value = checks::ValueOf(word);
  const bool is_pattern = word.In("Y") && !AnyWithin(word, [](const Site& each) {
                            return !IsOneOf(each.node->type, {"Word", "Lit", "SglQuoted"});
                          });
  const bool compares_numbers = operators::ComparesNumbers(operators::ComparisonOf(word).sign);
  if (!value)
    return !compares_numbers && (is_pattern || IsOneOf(word.Text(), {"[", "]", "!", "!="}));
  if (compares_numbers) errors.push_back(checks::Matches(*value, checks::kNotPlainNumber));
  bool splits = false;
  Walk(word, [&](const Site& each) {
    if (!each.Is("ParamExp")) return true;
    splits = splits || (word.In("Args") && each.parent->node == word.node);
    errors.push_back(
        checks::Both(checks::HasOption("u"), checks::IsUnset(checks::StableVariableOf(each))));
    return true;
  });
  return !splits;
}

// Whether a `[` or `test` command has one of the short forms that every shell accepts.
bool IsWellFormedTest(const Site& command) {
  std::vector<std::string_view> words;
  for (const Site& word : command.Children("Args")) words.push_back(word.Literal());
  if (words.front() == "[") {
    if (words.back() != "]") return false;
    words.pop_back();
  }
  const std::size_t first = words.size() > 1 && words[1] == "!" ? 2 : 1;
  const std::size_t size = words.size() - first;
  if (size == 2) return IsOneOf(words[first], "-b -c -d -e -f -h -L -n -p -r -s -S -w -x -z");
  if (size != 3) return size == 1;
  return operators::ComparesNumbers(words[first + 1]) || IsOneOf(words[first + 1], {"=", "!="});
}

// Whether a part of a test, other than its words, has no effect besides a status of 0 or 1.
bool IsSilent(const Site& part, bool always_succeeds) {
  if (part.In("Redirs"))
    return part.Child("Word")->Literal() == "/dev/null" || part.Text() == "2>&1";
  if (IsStatement(part) && IsProgramSearch(part)) {
    // A search prints what it finds, and its status on failure differs between shells.
    const auto redirection = part.Child("Redirs");
    return always_succeeds && IsOneOf(CommandName(part), {"command", "type"}) && redirection &&
           IsOneOf(redirection->Operator(), {">", "&>"}) && !redirection->Child("N");
  }
  if (part.Is("CallExpr"))
    return !part.Child("Assigns") && (always_succeeds || IsWellFormedTest(part));
  return !part.Is("ArithmCmd") && !IsOneOf(part.Operator(), {"=~", "-v"});
}

// Adds the cases in which running a test has an effect besides its status. Returns false if it may
// always have one.
bool AddEffectsOfTest(const Site& statement, bool always_succeeds, ShellChecks& effects) {
  bool known = true;
  Walk(statement, [&](const Site& each) {
    const bool is_word = each.In("Args") || each.Is("Word");
    known = known && (is_word ? AddErrorsOfWord(each, effects) : IsSilent(each, always_succeeds));
    return known && !is_word && !each.In("Redirs");
  });
  return known;
}

// Returns the `$(...)` that is the whole value of a command's only assignment, as its one
// statement.
const SyntaxNode* OnlySubstitutedStatement(const Site& command) {
  if (command.node->children.size() != 1 || !command.Child("Assigns")) return nullptr;
  const SyntaxNode* at = &command.node->children.front();
  if (at->children.size() != 2) return nullptr;
  for (at = &at->children.back(); at->children.size() == 1; at = &at->children.front()) {
    if (at->type == "CmdSubst") return &at->children.front();
    if (at->field != "Value" && at->type != "DblQuoted") break;
  }
  return nullptr;
}

// Adds the cases in which a command may fail inside a statement that succeeds. Returns false if
// that is always possible.
bool AddInnerFailures(const Site& statement, const Probes& probes, ShellChecks& cases) {
  const std::optional<Site> command = statement.Child("Cmd");
  if (!command) return false;
  if (command->Is("BinaryCmd")) {
    return AddInnerFailures(*command->Child("X"), probes, cases) &&
           AddInnerFailures(*command->Child("Y"), probes, cases);
  }
  if (const SyntaxNode* inner =
          command->Is("CallExpr") ? OnlySubstitutedStatement(*command) : nullptr) {
    return !statement.Child("Redirs") &&
           AddInnerFailures({statement.source, inner, &*command}, probes, cases);
  }
  if (AnyWithin(statement, [](const Site& each) { return each.node->type.ends_with("Subst"); })) {
    return false;
  }
  if (command->Is("TestClause") || command->Is("ArithmCmd")) return true;
  const std::string_view name = CommandName(*command);
  if (name.empty() || Contains(name, "\\") || Contains(name, "\n") ||
      IsOneOf(name, {".", "source", "eval", "command", "builtin"})) {
    return IsProgramSearch(statement);
  }
  // The check starts a subshell, which would slow down a loop of functions and builtins.
  if (std::ranges::count(probes.functions(), name, &Probes::Function::name) > 0) return false;
  if (!IsOneOf(name, {":", "[", "getopts", "printf", "read", "shift", "test", "true"})) {
    cases.push_back(checks::IsFunctionOrAlias(name));
  }
  return true;
}

// Adds the cases in which the change matters without its event. Returns false if it always may.
bool AddDoubts(const Site& statement, const TriggerSpec& spec, const Probes& probes,
               ShellChecks& doubts) {
  const bool always_succeeds = spec.event == TriggerSpec::Event::kFails;
  if (spec.effect == TriggerSpec::Effect::kExposesToErrexit) {
    if (IsCondition(statement)) return true;
    // A guard turns off `set -e` and the ERR trap for everything that the statement runs. The
    // statement may also turn them on itself.
    return AddInnerFailures(statement, probes, doubts);
  }
  if (spec.effect == TriggerSpec::Effect::kRemovesSubjectAndOperator) {
    const Site right = *statement.parent->Child("Y");
    if (always_succeeds) {
      doubts.push_back(checks::LastStatusIsFailure());
    } else if (!IsPureTest(right) || Contains(right.Text(), "?") || Contains(right.Text(), "$(")) {
      return false;
    }
  }
  // After `!` or `||`, a test that failed can be part of a statement that succeeds.
  const bool hides_failures = AnyWithin(statement, [](const Site& each) {
    return each.node->negated || (IsAndOr(each) && each.Operator() == "||");
  });
  // `! command -v` fails with 1 in every shell, when the search succeeds.
  const bool inner_succeeds = statement.node->negated && IsProgramSearch(statement)
                                  ? !always_succeeds
                                  : always_succeeds && !hides_failures;
  return AddEffectsOfTest(statement, inner_succeeds, doubts);
}

std::string NameOf(const Site& statement) {
  const std::string_view name = CommandName(statement);
  const bool is_whole = name.empty() || statement.node->negated || IsPureTest(statement);
  return operators::Excerpt(is_whole ? statement.Text() : name);
}

}  // namespace

std::optional<Trigger> StatusTrigger(const Site& statement, const TriggerSpec& spec,
                                     const Probes& probes) {
  const bool on_failure = spec.event == TriggerSpec::Event::kFails;
  const OutcomeCounts outcomes = OutcomesOf(statement, probes);
  Trigger trigger{.never = fmt::format("no test makes {} {} here", NameOf(statement),
                                       on_failure ? "fail" : "succeed"),
                  .count = on_failure ? outcomes.failures : outcomes.successes};
  if (!trigger.count) return std::nullopt;
  if (trigger.count->less) trigger.events.push_back({trigger.count->probe, checks::CannotCount()});
  if (spec.effect == TriggerSpec::Effect::kNone) return trigger;

  const std::optional<std::size_t> probe = probes.Before(statement.Begin());
  ShellChecks doubts;
  trigger.is_only_effect = probe && AddDoubts(statement, spec, probes, doubts);
  if (!trigger.is_only_effect) return trigger;
  for (ShellCheck& doubt : doubts) trigger.doubts.push_back({*probe, std::move(doubt)});
  return trigger;
}

}  // namespace whelk
