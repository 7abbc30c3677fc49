#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include <whelk/suggest/search/conditions.hpp>
#include <whelk/suggest/shell_text.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace {

constexpr std::size_t kMostArguments = 4;

Condition FaultOf(const std::string& tool, const std::string& fault, std::string_view phrase) {
  return {.phrase = fmt::format("when {} {}", tool, phrase),
          .statements = {fmt::format("whelk_fault {} {}", tool, fault)},
          .tool = tool,
          .fault = fault};
}

Condition StubOf(const std::string& tool, std::string_view options, std::string phrase) {
  return {.phrase = std::move(phrase),
          .statements = {fmt::format("whelk_stub {}{}", tool, options)},
          .tool = tool};
}

void AddTimeouts(const ToolCall& call, bool virtual_time, std::vector<Condition>& conditions) {
  if (virtual_time) conditions.push_back(FaultOf(call.tool, "hangs", "hangs"));
  conditions.push_back(StubOf("timeout", " --status 124", "when " + call.tool + " times out"));
  conditions.back().fault = "hangs";
}

void AddLikelyFaults(const ToolCall& call, bool must_succeed, std::vector<Condition>& conditions) {
  const std::string& tool = call.tool;
  if (call.is_search) {
    conditions.push_back(must_succeed ? StubOf(tool, "", "when " + tool + " is installed")
                                      : FaultOf(tool, "missing", "is missing"));
    // The statement may be negated.
    conditions.push_back(must_succeed ? FaultOf(tool, "missing", "is missing")
                                      : StubOf(tool, "", "when " + tool + " is installed"));
    return;
  }
  if (IsOneOf(tool, "grep egrep fgrep diff cmp")) {
    const char* answer = tool.ends_with("grep") ? " finds nothing" : " finds a difference";
    conditions.push_back(StubOf(tool, " --status 1", "when " + tool + answer));
  }
  conditions.push_back(FaultOf(tool, "fails", "fails"));
  conditions.push_back(FaultOf(tool, "prints-nothing", "prints nothing"));
}

void AddSuccesses(const std::string& tool, std::vector<Condition>& conditions) {
  conditions.push_back(StubOf(tool, "", "when " + tool + " succeeds silently"));
  conditions.push_back(
      StubOf(tool, " --stderr warning", "when " + tool + " only prints a warning"));
}

// The failure of every call may end the script before it reaches the statement.
void AddSingleFailures(const std::string& tool, std::vector<Condition>& conditions) {
  int number = 0;
  for (const char* ordinal : {"first", "second", "third"}) {
    Condition& condition = conditions.emplace_back(FaultOf(tool, "fails", ""));
    condition.phrase = fmt::format("when the {} call of {} fails", ordinal, tool);
    condition.statements.front() += fmt::format(" --call {}", ++number);
    condition.fault.clear();
  }
}

// Returns the constants, and the neighbours of those that are numbers.
std::vector<std::string> ValuesNear(const std::vector<std::string>& constants) {
  std::vector<std::string> values;
  for (const std::string& constant : constants) {
    if (constant.empty() || !IsStable(constant)) continue;
    values.push_back(constant);
    if (const auto number = ParseNumber<short>(constant)) {
      values.push_back(std::to_string(*number + 1));
      if (*number > 0) values.push_back(std::to_string(*number - 1));
    }
  }
  return values;
}

// Returns the word without what precedes its first separator, and without what follows it.
std::vector<std::string> PartsOf(const std::string& word) {
  static const Regex kTwoParts("^[[:alnum:]_.-]+[/:=,@][[:alnum:]_./:=,@-]+$");
  const bool is_quoted = word.size() > 2 && Contains("\"'", word.substr(0, 1));
  const std::string text = is_quoted ? word.substr(1, word.size() - 2) : word;
  if (!kTwoParts.Finds(text)) return {};
  const std::size_t separator = text.find_first_of("/:=,@");
  if (text.starts_with('-')) return {text.substr(0, separator + 1)};
  return {text.substr(separator), text.substr(0, separator + 1)};
}

bool MayBePath(const std::string& word) {
  static const Regex kPath(R"([$~]|(^|=)["']?/)");
  return kPath.Finds(word);
}

void AddArguments(const CodeInputs& inputs, const Action& action, const std::string& script_name,
                  std::vector<Condition>& conditions) {
  // The command may be a shell, with the script as an argument.
  auto first = std::ranges::find_if(
      action.words, [&](const std::string& word) { return Contains(word, script_name); });
  first = (first == action.words.end() ? action.words.begin() : first) + 1;
  const std::vector<std::string> arguments(first, action.words.end());
  const auto add = [&](std::string phrase, std::vector<std::string> words) {
    if (words == arguments) return;
    words.insert(words.begin(), action.words.begin(), first);
    conditions.push_back({.phrase = std::move(phrase), .words = std::move(words)});
  };
  for (const std::string& constant : inputs.constants) {
    if (constant.empty() || !IsStable(constant) || ParseNumber<int>(constant)) continue;
    std::vector<std::string> words{ShellQuote(constant)};
    add("when given " + constant, words);
    words.insert(words.end(), arguments.begin(), arguments.end());
    if (words.size() > 1) add("when also given " + constant, words);
    if (words.size() < 3 || !words[1].starts_with('-') || !constant.starts_with('-')) continue;
    words.erase(words.begin() + 1);
    add(fmt::format("when given {} instead of {}", constant, arguments.front()), words);
  }
  add("without arguments", {});
  if (arguments.size() > 1)
    add("without its last argument", {arguments.begin(), arguments.end() - 1});
  std::vector<std::string> more = arguments;
  more.emplace_back("extra");
  add("when given an extra argument", more);
  for (std::size_t at = 0; at < std::min(arguments.size(), kMostArguments); ++at) {
    std::vector<std::string> words = arguments;
    for (const std::string& part : PartsOf(arguments[at])) {
      words[at] = ShellQuote(part);
      add("when given " + part, words);
    }
    if (arguments[at].starts_with('-')) {
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
      add("without " + arguments[at], words);
    } else {
      words[at] = "''";
      add("when given an empty argument", words);
    }
  }
}

}  // namespace

std::vector<Condition> ToolFaults(const CodeInputs& inputs, const Candidate& candidate,
                                  bool virtual_time) {
  std::vector<Condition> conditions;
  const bool is_about_timeout = candidate.mutant.operator_name == "unwrap-timeout";
  const bool must_succeed = candidate.trigger.event == TriggerSpec::Event::kSucceeds;
  for (const ToolCall& call : inputs.calls) {
    if (!is_about_timeout) AddLikelyFaults(call, must_succeed, conditions);
    if (call.under_timeout) AddTimeouts(call, virtual_time, conditions);
  }
  if (is_about_timeout) return conditions;
  for (const ToolCall& call : inputs.calls) {
    if (call.is_search) continue;
    if (must_succeed) AddSuccesses(call.tool, conditions);
    conditions.push_back(FaultOf(call.tool, "fails-silently", "fails silently"));
    conditions.push_back(FaultOf(call.tool, "warns", "prints a warning"));
    conditions.push_back(FaultOf(call.tool, "stops", "stops part way"));
    if (&call != inputs.calls.data()) continue;
    AddSingleFailures(call.tool, conditions);
    conditions.push_back(FaultOf(call.tool, "killed", "is killed"));
  }
  return conditions;
}

std::vector<Condition> OtherValues(const CodeInputs& inputs, const Action& action,
                                   const std::string& script_name) {
  std::vector<Condition> conditions;
  for (const std::string& name : inputs.environment_variables) {
    for (const std::string& value : ValuesNear(inputs.constants)) {
      conditions.push_back({.phrase = fmt::format("when {} is {}", name, value),
                            .assignment = name + '=' + ShellQuote(value)});
    }
    conditions.push_back({.phrase = "when " + name + " is set", .assignment = name + "=1"});
    conditions.push_back({.phrase = "when " + name + " is empty", .assignment = name + "=''"});
  }
  if (inputs.reads_arguments && action.definition.empty())
    AddArguments(inputs, action, script_name, conditions);
  return conditions;
}

std::vector<Condition> OtherFiles(const FileCheck& check, const CheckedPath& checked, bool exists) {
  const std::string& path = checked.name;
  const std::string word = QuoteText(path);
  const std::string when = "when " + std::filesystem::path(path).filename().string();
  if (exists) {
    std::vector<Condition> conditions;
    if (check.flag == "-s") conditions.push_back({when + " is empty", {": >" + word}});
    if (check.flag == "-x")
      conditions.push_back({when + " is not executable", {"chmod -x " + word}});
    conditions.push_back({when + " is missing", {"rm -r " + word}});
    return conditions;
  }
  Condition created{when + " exists"};
  if (!checked.in_project.empty()) created.clean_up = "rm -rf " + word;
  if (check.flag == "-d") {
    created.statements = {"mkdir -p " + word};
    return {created};
  }
  const std::string directory = std::filesystem::path(path).parent_path();
  if (!directory.empty()) created.statements.push_back("mkdir -p " + QuoteText(directory));
  created.statements.push_back(check.flag == "-s" ? "echo text >" + word : "touch " + word);
  if (check.flag == "-x") created.statements.push_back("chmod +x " + word);
  return {created};
}

bool RemovesPath(const Condition& condition, const Action& action, const Observation& seen) {
  if (condition.words) {
    return std::ranges::any_of(action.words, [&](const std::string& word) {
      return MayBePath(word) && std::ranges::count(*condition.words, word) == 0;
    });
  }
  if (condition.assignment.empty()) return false;
  const std::string name = condition.assignment.substr(0, condition.assignment.find('='));
  return seen.path_variables.contains(name) ||
         std::ranges::any_of(action.assignments, [&](const std::string& assignment) {
           return assignment.starts_with(name + '=') && MayBePath(assignment);
         });
}

}  // namespace whelk::suggest
