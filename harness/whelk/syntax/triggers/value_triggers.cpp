#include <cctype>

#include <fmt/format.h>

#include <whelk/syntax/operators/change_list.hpp>
#include <whelk/syntax/triggers/shell_checks.hpp>
#include <whelk/syntax/triggers/value_triggers.hpp>

namespace whelk {
namespace {

using operators::Excerpt;
using operators::Site;

// What a probe must look for. It is empty if no probe can see the event.
struct ValueEvent {
  std::string never{};
  std::vector<ShellCheck> checks{};
};

// Whether the rest of the word, or its position, gives unquoted plain text a meaning.
bool IsSpecialUnquoted(const Site& quoted) {
  const Site& word = *quoted.parent;
  const bool is_name = word.In("Args") && word.parent->Child("Args")->node == word.node;
  if (is_name && Contains(word.Text(), "=")) return true;
  return std::ranges::any_of(word.Children("Parts"), [](const Site& part) {
    return part.Is("ExtGlob") ||
           (part.Is("Lit") && part.Text().find_first_of("[{~$") != std::string_view::npos);
  });
}

ValueEvent SplitEvent(const Site& quoted) {
  if (IsSpecialUnquoted(quoted)) return {};
  const std::string_view text = quoted.Text().substr(1, quoted.Text().size() - 2);
  const std::optional<std::string> value = checks::ValueOf(quoted);
  if (quoted.parent->parent->Is("BinaryTest")) {
    if (!value) return {};
    return {Excerpt(text) + " never holds a glob character",
            {checks::Matches(*value, checks::kGlob)}};
  }
  const std::string patterns = fmt::format("{}|{}", checks::kEmptyOrBlank, checks::kGlob);
  if (value) {
    const bool has_text = std::ranges::count(quoted.node->children, "Lit", &SyntaxNode::type) > 0;
    return {Excerpt(text) + (has_text ? " never holds" : " is never empty, and never holds") +
                " a space or a glob character",
            {checks::Matches(*value, patterns), checks::SplitsAtMoreThanBlanks()}};
  }
  const std::optional<Site> part = quoted.Child("Parts");
  const std::optional<Site> parameter = part->Child("Param");
  if (!parameter) return {};
  const std::string& name = parameter->node->value;
  const bool is_list = IsOneOf(text, {"$@", "${@}"}) || text == fmt::format("${{{}[@]}}", name);
  if (!is_list || name.starts_with("BASH")) return {};
  return {
      fmt::format("no element of {} is empty, or holds a space or a glob character", Excerpt(text)),
      {checks::AnyElementMatches(name, patterns), checks::SplitsAtMoreThanBlanks()}};
}

ValueEvent TrimEvent(const Site& expansion, std::string_view name, bool compares_matches) {
  const std::string_view modifier = expansion.Modifier();
  const std::optional<std::string> value = checks::ValueOf(expansion);
  if (!value) return {};
  const std::string where = Excerpt(expansion.Text());
  if (!compares_matches) {
    return {where + " never removes anything",
            {checks::IsUnset(name), checks::Differ(*value, fmt::format("${{{}-}}", name))}};
  }
  const std::string other = modifier[0] == modifier[1] ? std::string(modifier.substr(1))
                                                       : modifier[0] + std::string(modifier);
  return {fmt::format("the longest and the shortest match in {} never differ", where),
          {checks::Differ(*value, fmt::format("${{{0}+${{{0}{1}}}}}", name, other))}};
}

ValueEvent ExpansionEvent(const Site& expansion, TriggerSpec::Event event) {
  using enum TriggerSpec::Event;
  const std::string_view name = checks::StableVariableOf(expansion);
  if (name.empty()) return {};
  if (event == kTrims || event == kMatchesTwice) {
    return TrimEvent(expansion, name, event == kMatchesTwice);
  }
  if (event == kEmpty) {
    return {fmt::format("`${}` is never set but empty", name),
            {checks::Matches(fmt::format("${{{}-unset}}", name), "''")}};
  }
  if (event == kUnset) {
    return {fmt::format("`${}` is never unset under `set -u`", name),
            {checks::Both(checks::HasOption("u"), checks::IsUnset(name))}};
  }
  const std::string_view modifier = expansion.Modifier();
  const bool has_colon = modifier.starts_with(':');
  if (!IsOneOf(modifier.substr(has_colon ? 1 : 0, 1), {"-", "=", "?"})) return {};
  if (!has_colon) return {fmt::format("`${}` is never unset", name), {checks::IsUnset(name)}};
  return {fmt::format("`${}` is never unset or empty", name),
          {checks::Matches(fmt::format("${{{}-}}", name), "''")}};
}

ValueEvent EqualOperandsEvent(const Site& comparison) {
  std::vector<Site> operands;
  if (comparison.In("Args")) {
    const std::vector<Site> words = comparison.parent->Children("Args");
    const auto sign = std::ranges::find(words, comparison.node, &Site::node);
    operands = {*(sign - 1), *(sign + 1)};
  } else {
    operands = {*comparison.Child("X"), *comparison.Child("Y")};
  }
  ValueEvent event{fmt::format("{} never equals {} here", Excerpt(operands[0].Text()),
                               Excerpt(operands[1].Text()))};
  std::vector<std::string> values;
  for (const Site& operand : operands) {
    std::optional<std::string> value = checks::ValueOf(operand);
    if (!value || value->empty()) return {};
    const bool is_variable = !comparison.In("Args") && !ParseNumber<int>(*value) &&
                             value->find_first_of("$/.-=:+,@%") == std::string::npos;
    if (is_variable && std::isalpha(static_cast<unsigned char>(value->front())) != 0) {
      value = fmt::format("${{{}-}}", *value);
    }
    event.checks.push_back(checks::Matches(*value, checks::kNotPlainNumber));
    values.push_back(std::move(*value));
  }
  event.checks.push_back(checks::Equal(values[0], values[1]));
  event.checks.push_back(checks::Matches("${IFS-}", "*[0123456789]*"));
  return event;
}

ValueEvent FileEvent(const Site& redirection, const Probes& probes) {
  const Site& statement = *redirection.parent;
  const Site word = *redirection.Child("Word");
  const std::optional<std::string> path = checks::ValueOf(word);
  // A command that runs between the probe and the redirection could create the file.
  const bool runs_commands =
      AnyWithin(statement, [](const Site& each) { return each.node->type.ends_with("Subst"); });
  if (!path || runs_commands || !probes.Before(statement.Begin())) return {};
  ValueEvent event{Excerpt(word.Text()) + " never exists before it is written here",
                   {checks::Exists(*path)}};
  // Unquoted, the word may name another file.
  if (std::ranges::count(word.node->children, "ParamExp", &SyntaxNode::type) > 0) {
    event.checks.push_back(
        checks::Matches(*path, fmt::format("{}|{}", checks::kEmptyOrBlank, checks::kGlob)));
    event.checks.push_back(checks::SplitsAtMoreThanBlanks());
  }
  return event;
}

// Appending to a new file differs from overwriting it only if something else writes to it too.
bool IsOnlyWriter(const Site& redirection) {
  const Site& statement = *redirection.parent;
  return IsOneOf(CommandName(statement), {"echo", "printf", ":"}) &&
         statement.Children("Redirs").size() == 1 &&
         (!statement.parent->Is("BinaryCmd") || IsAndOr(*statement.parent));
}

}  // namespace

std::optional<Trigger> ValueTrigger(const Site& subject, TriggerSpec::Event event,
                                    const Probes& probes) {
  using enum TriggerSpec::Event;
  const Site* statement = ProbedStatementOf(subject, probes);
  const Site& read = subject.In("Args") ? *subject.parent : subject;
  if (statement == nullptr || checks::MayChangeValue(*statement, read)) return std::nullopt;
  // The operands of a comparison may be assigned by the same command.
  if (event == kOperandsEqual && AnyWithin(read, [](const Site& each) {
        return IsArithmeticAssignment(each) || Contains(each.Modifier(), "=");
      })) {
    return std::nullopt;
  }
  ValueEvent found;
  if (event == kSplits) {
    found = SplitEvent(subject);
  } else if (event == kOperandsEqual) {
    found = EqualOperandsEvent(subject);
  } else if (event == kFileExists) {
    found = FileEvent(subject, probes);
  } else {
    found = ExpansionEvent(subject, event);
  }
  if (found.checks.empty()) return std::nullopt;
  Trigger trigger{.never = std::move(found.never),
                  .is_only_effect = event != kFileExists || IsOnlyWriter(subject)};
  for (ShellCheck& check : found.checks) {
    trigger.events.push_back({probes.For(statement->Begin()), std::move(check)});
  }
  return trigger;
}

}  // namespace whelk
