#include <fnmatch.h>

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <whelk/bats/stubs/stub_rules.hpp>
#include <whelk/process/execute.hpp>
#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>
#include <whelk/sandbox/stubs/stub_code.hpp>
#include <whelk/sandbox/stubs/stub_directory.hpp>
#include <whelk/sandbox/stubs/unanswered_call.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

constexpr std::size_t kMostLines = 60;

constexpr std::array<gnu::Option, 11> kRuleOptions{{
    {"stdout", '\0', gnu::Option::kRequired},
    {"stderr", '\0', gnu::Option::kRequired},
    {"run", '\0', gnu::Option::kRequired},
    {"status", '\0', gnu::Option::kRequired},
    {"takes", '\0', gnu::Option::kRequired},
    {"times", '\0', gnu::Option::kRequired},
    {"fault", '\0', gnu::Option::kRequired},
    {"read-stdin"},
    {"hang"},
    {"real"},
    {"ignore-term"},
}};

template <typename Value>
Value RequireValue(const std::optional<Value>& value, std::string_view option,
                   std::string_view kind, const std::string& given) {
  if (!value) throw Error(fmt::format("--{} needs {}, not '{}'", option, kind, given));
  return *value;
}

// Without this check, a typing error would look like a tool that fails.
std::string CheckedCode(const std::string& code, const ShellInfo& shell) {
  Command check{.argv = ShellCommand(shell)};
  // The code may turn the option on, which changes the grammar.
  if (shell.dialect == Dialect::kBash) check.argv.insert(check.argv.end(), {"-O", "extglob"});
  check.argv.insert(check.argv.end(), {"-n", "-c", "--", code, "--run"});
  const Execution parsed = Execute(check);
  if (parsed.status.code != 0)
    throw Error(fmt::format("{} cannot parse the code of --run:\n{}", shell.name, parsed.err));
  return code;
}

Reply ReplyFrom(const gnu::CommandLine& line, const ShellInfo& shell) {
  Reply reply;
  for (const auto& [name, value] : line.options) {
    if (name == "stdout") reply.Out(value + '\n');
    if (name == "stderr") reply.Err(value + '\n');
    if (name == "run") reply.Run(CheckedCode(value, shell));
    if (name == "takes")
      reply.Wait(RequireValue(ParseInterval(value), name, "a time such as 5 or 2m", value));
    if (name == "status")
      reply.Exit(RequireValue(ParseNumber<int>(value), name, "a number", value));
    if (name == "ignore-term") reply.IgnoreTerm();
  }
  return line.Find("hang") ? reply.ThenHang() : reply;
}

Responder RealTool(const gnu::CommandLine& line, const ToolLookup& lookup) {
  for (const auto& [name, value] : line.options) {
    if (!IsOneOf(name, "real times read-stdin"))
      throw Error(fmt::format("--real cannot go with --{}", name));
  }
  const auto program = lookup.FindRealProgram();
  if (!program) throw Error(fmt::format("--real needs {}, which is not on PATH", lookup.tool));
  return ForwardTo(*program);
}

// `model` is null unless it has the rule's tool.
Responder ModelWithFault(const gnu::CommandLine& line, const ToolModel* model) {
  const std::string& tool = line.operands[0];
  Duration delay{};
  for (const auto& [name, value] : line.options) {
    if (!IsOneOf(name, "fault times takes ignore-term read-stdin"))
      throw Error(fmt::format("--fault cannot go with --{}", name));
    if (name == "takes")
      delay += RequireValue(ParseInterval(value), name, "a time such as 5 or 2m", value);
  }
  if (model == nullptr)
    throw Error(fmt::format("--fault needs a cluster that answers {}; load one first", tool));
  return [modelled = model->ResponderFor(tool, *line.Find("fault")), delay,
          ignores_term = line.Find("ignore-term").has_value()](const Call& call) {
    Reply reply = modelled(call).After(delay);
    return ignores_term ? reply.IgnoreTerm() : reply;
  };
}

// Returns the arguments of a rule that matches the call in any run.
std::string RuleFor(const Call& call) {
  const std::string temporary = (TempRoot() / "").native();
  std::vector<std::string> words{call.tool, "--stdout", "TEXT", "--"};
  for (const std::string& arg : call.args) words.push_back(Contains(arg, temporary) ? "*" : arg);
  return ShellJoin(words);
}

bool ArgumentsMatch(std::span<const std::string> globs, std::span<const std::string> args) {
  if (globs.empty()) return args.empty();
  if (globs.front() == "...") {
    for (std::size_t skipped = 0; skipped <= args.size(); ++skipped) {
      if (ArgumentsMatch(globs.subspan(1), args.subspan(skipped))) return true;
    }
    return false;
  }
  return !args.empty() &&
         (globs[0] == args[0] || ::fnmatch(globs[0].c_str(), args[0].c_str(), 0) == 0) &&
         ArgumentsMatch(globs.subspan(1), args.subspan(1));
}

}  // namespace

bool StubRules::Rule::Matches(const Call& call) const {
  return call.tool == tool && (!globs || ArgumentsMatch(*globs, call.args));
}

std::string StubRules::Rule::Describe() const {
  return Call{tool, globs.value_or(std::vector<std::string>{"..."})}.CommandLine();
}

std::string StubRules::Add(std::span<const std::string> args, bool expected,
                           const ToolLookup& lookup) {
  const auto dashes = std::ranges::find(args, "--");
  const gnu::CommandLine line =
      gnu::Parse({args.begin(), dashes}, kRuleOptions, gnu::Order::kMixed);
  if (line.error) throw Error(*line.error);
  if (line.operands.size() != 1 || line.operands[0] != args[0])
    throw Error("name one tool first, and give the arguments to match after --");

  Rule rule{.tool = line.operands[0], .expected = expected};
  if (line.Find("fault")) {
    rule.is_fault = line.Find("fault") != "none";
    rule.responder =
        ModelWithFault(line, modelled_tools_.contains(rule.tool) ? model_.get() : nullptr);
  } else {
    rule.responder = line.Find("real") ? RealTool(line, lookup) : ReplyFrom(line, shell_);
  }
  if (dashes != args.end()) rule.globs.emplace(dashes + 1, args.end());
  if (expected || line.Find("times")) {
    const std::string times = line.Find("times").value_or("1");
    rule.times = RequireValue(ParseNumber<std::size_t>(times), "times", "a count", times);
  }
  if (!expected && rule.times == 0U)
    throw Error("a stub with --times 0 would answer nothing; to forbid a call, use whelk_expect");
  if (line.Find("read-stdin")) readers_.insert(rule.tool);
  return rules_.emplace_back(std::move(rule)).tool;
}

void StubRules::UseModel(std::shared_ptr<const ToolModel> model) {
  model_ = std::move(model);
  for (const std::string& tool : model_->tools())
    modelled_tools_[tool] = model_->ResponderFor(tool, "none");
}

bool StubRules::Expects(const std::string& tool) const {
  return std::ranges::any_of(rules_,
                             [&](const Rule& rule) { return rule.tool == tool && rule.expected; });
}

StubRules::Rule* StubRules::Choose(const Call& call) {
  Rule* full = nullptr;
  Rule* limited = nullptr;
  Rule* unlimited = nullptr;
  for (Rule& rule : rules_) {
    if (!rule.Matches(call)) continue;
    const bool has_calls_left = rule.times && rule.calls < *rule.times;
    if (rule.expected && has_calls_left) return &rule;
    if (rule.expected) full = &rule;
    if (has_calls_left && limited == nullptr) limited = &rule;
    if (!rule.times) unlimited = &rule;
  }
  if (full != nullptr) return full;
  return limited != nullptr ? limited : unlimited;
}

Reply StubRules::Answer(const Call& call) {
  if (const auto recursion = FindEndlessRecursion(call))
    return Reply().Err("whelk: " + *recursions_.insert(*recursion).first + '\n').Exit(1);
  Rule* rule = Choose(call);
  try {
    if (rule != nullptr) {
      ++rule->calls;
      return rule->responder(call);
    }
    const auto modelled = modelled_tools_.find(call.tool);
    return modelled == modelled_tools_.end() ? RejectUnexpected(call) : modelled->second(call);
  } catch (const UnansweredCall& unanswered) {
    if (rule == nullptr) return RejectUnanswered(call, unanswered.reason());
    return RejectUnanswered(call, fmt::format("the rule for `{}` passed it to the cluster, and {}",
                                              rule->Describe(), unanswered.reason()));
  }
}

Reply StubRules::RejectUnanswered(const Call& call, const std::string& reason) {
  const std::string line = "nothing answers this call: " + call.CommandLine();
  if (unexpected_calls_.size() < kMostLines && std::ranges::count(unexpected_calls_, line) == 0) {
    unexpected_calls_.insert(
        unexpected_calls_.end(),
        {line, "  because " + reason, "  to answer it, add: " + syntax_(RuleFor(call))});
  }
  return Reply().Err("whelk: " + line + '\n').Exit(1);
}

Reply StubRules::RejectUnexpected(const Call& call) {
  if (unexpected_calls_.size() < kMostLines) {
    unexpected_calls_.push_back("unexpected call of " + call.tool);
    for (const Rule& rule : rules_) {
      if (rule.tool != call.tool) continue;
      unexpected_calls_.push_back("  expected: " + rule.Describe());
      if (!rule.expected && rule.times)
        unexpected_calls_.back() += ", at most " + Count(*rule.times, "time");
    }
    unexpected_calls_.push_back("  actual:   " + call.CommandLine());
  }
  return Reply().Err("whelk: unexpected call: " + call.CommandLine() + '\n').Exit(1);
}

std::vector<std::string> StubRules::DescribeUnusedFaults() const {
  std::vector<std::string> sentences;
  for (const Rule& rule : rules_) {
    if (!rule.is_fault || rule.expected || rule.calls > 0) continue;
    sentences.push_back(
        fmt::format("no call got the fault of the stub for `{}`. The globs must match all "
                    "arguments, including flags such as -n.",
                    rule.Describe()));
  }
  return sentences;
}

std::vector<std::string> StubRules::Verify(const Journal& journal) const {
  std::vector<std::string> lines = unexpected_calls_;
  lines.insert(lines.end(), recursions_.begin(), recursions_.end());
  for (const Rule& rule : rules_) {
    if (!rule.expected || !rule.times || rule.calls == *rule.times) continue;
    lines.push_back(fmt::format("expected {} of {}, got {}", Count(*rule.times, "call"), rule.tool,
                                rule.calls));
    lines.push_back("  expected: " + rule.Describe());
    for (const Call& call : journal) {
      if (call.tool == rule.tool && lines.size() < kMostLines)
        lines.push_back("  actual:   " + call.CommandLine());
    }
    const auto is_stub = [&](const Rule& other) { return other.tool == rule.tool && !other.times; };
    if (*rule.times > 0 && rule.calls > *rule.times && std::ranges::any_of(rules_, is_stub)) {
      lines.push_back(
          fmt::format("  To let a stub answer the later calls, use `whelk_stub {} --times {}` in "
                      "place of whelk_expect.",
                      ShellQuote(rule.tool), *rule.times));
    }
  }
  return lines;
}

}  // namespace whelk::bats
