#include <algorithm>
#include <iterator>
#include <span>

#include <fmt/format.h>

#include <whelk/suggest/search/draft.hpp>
#include <whelk/suggest/shell_text.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {

std::string Draft::Title() const {
  const std::string behaviour = assertions.empty() ? "carries on" : assertions.back().behaviour;
  std::string circumstances = condition.phrase;
  // The existing test may have faults of its own.
  for (const std::string& statement : std::span(base->statements()).first(action_index)) {
    const std::vector<std::string> words = Split(statement, ' ');
    if (words.size() < 3 || words[0] != "whelk_fault") continue;
    circumstances +=
        fmt::format("{} {} {}", circumstances.empty() ? "when" : " and", words[1],
                    words[2] == "missing" ? "is missing" : ReplaceAll(words[2], "-", " "));
  }
  return TitleText(Trim(fmt::format("{} {} {}", subject, behaviour, circumstances)));
}

std::string Draft::Steps(const std::string& before_action) const {
  std::string text = base->SetUp(action_index);
  const auto add = [&](const std::string& statement) {
    if (!statement.empty()) text += base->indent() + statement + '\n';
  };
  add(action.definition);
  add(before_action);
  std::ranges::for_each(condition.statements, add);

  std::vector<std::string> words = action.assignments;
  if (!condition.assignment.empty()) {
    const std::string name = condition.assignment.substr(0, condition.assignment.find('=') + 1);
    std::erase_if(words, [&](const std::string& word) { return word.starts_with(name); });
    words.push_back(condition.assignment);
  }
  if (!under_errexit) words.emplace_back("run");
  std::ranges::copy(condition.words.value_or(action.words), std::back_inserter(words));
  if (!text.empty()) text += '\n';
  if (under_errexit)
    add("# Without `run`, any failure that the code does not handle fails the test.");
  add(Join(words, " ") + action.input);
  return text;
}

std::string Draft::Body() const {
  const bool is_timed = std::ranges::any_of(assertions, &Assertion::is_timed);
  std::string text = Steps(is_timed ? "start=$(date +%s)" : "");
  if (!assertions.empty()) text += '\n';
  for (const Assertion& assertion : assertions) text += base->indent() + assertion.code + '\n';
  const Style style{.broken_tool = condition.tool};
  if (!condition.clean_up.empty()) text += base->indent() + condition.clean_up + '\n';
  for (const std::string& removal : base->CleanUp(action_index))
    text += base->indent() + style.Real(removal) + '\n';
  return text;
}

}  // namespace whelk::suggest
