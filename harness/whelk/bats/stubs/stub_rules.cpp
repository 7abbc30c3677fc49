#include <fnmatch.h>

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <whelk/bats/stubs/stub_rules.hpp>
#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>
#include <whelk/sandbox/stubs/stub_directory.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

constexpr std::size_t kMostLines = 60;

constexpr std::array<gnu::Option, 9> kRuleOptions{{
    {"stdout", '\0', gnu::Option::kRequired},
    {"stderr", '\0', gnu::Option::kRequired},
    {"status", '\0', gnu::Option::kRequired},
    {"takes", '\0', gnu::Option::kRequired},
    {"times", '\0', gnu::Option::kRequired},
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

Reply ReplyFrom(const gnu::CommandLine& line) {
  Reply reply;
  for (const auto& [name, value] : line.options) {
    if (name == "stdout") reply.Out(value + '\n');
    if (name == "stderr") reply.Err(value + '\n');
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
    if (!IsOneOf(name, "real times")) throw Error(fmt::format("--real cannot go with --{}", name));
  }
  const auto program = lookup.FindRealProgram();
  if (!program) throw Error(fmt::format("--real needs {}, which is not on PATH", lookup.tool));
  return ForwardTo(*program);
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
  if (line.Find("times") && !expected) throw Error("--times is for whelk_expect");

  const bool real = line.Find("real").has_value();
  const bool reads = line.Find("read-stdin").has_value();
  Rule rule{.tool = line.operands[0], .responder = real ? RealTool(line, lookup) : ReplyFrom(line)};
  if (dashes != args.end()) rule.globs.emplace(dashes + 1, args.end());
  if (expected) {
    const std::string times = line.Find("times").value_or("1");
    rule.times = RequireValue(ParseNumber<std::size_t>(times), "times", "a count", times);
  }
  if ((real && readers_.contains(rule.tool)) || (reads && real_tools_.contains(rule.tool)))
    throw Error("--read-stdin would take the input of the real " + rule.tool + "; use only one");
  if (reads) readers_.insert(rule.tool);
  if (real) real_tools_.insert(rule.tool);
  return rules_.emplace_back(std::move(rule)).tool;
}

bool StubRules::Expects(const std::string& tool) const {
  return std::ranges::any_of(rules_,
                             [&](const Rule& rule) { return rule.tool == tool && rule.times; });
}

Reply StubRules::Answer(const Call& call) {
  Rule* stub = nullptr;
  Rule* full = nullptr;
  for (Rule& rule : rules_) {
    if (!rule.Matches(call)) continue;
    if (rule.times && rule.calls < *rule.times) {
      ++rule.calls;
      return rule.responder(call);
    }
    (rule.times ? full : stub) = &rule;
  }
  if (full != nullptr) {
    ++full->calls;
    return full->responder(call);
  }
  if (stub != nullptr) return stub->responder(call);

  if (unexpected_calls_.size() < kMostLines) {
    unexpected_calls_.push_back("unexpected call of " + call.tool);
    for (const Rule& rule : rules_) {
      if (rule.tool == call.tool) unexpected_calls_.push_back("  expected: " + rule.Describe());
    }
    unexpected_calls_.push_back("  actual:   " + call.CommandLine());
  }
  return Reply().Err("whelk: unexpected call: " + call.CommandLine() + '\n').Exit(1);
}

std::vector<std::string> StubRules::Verify(const Journal& journal) const {
  std::vector<std::string> lines = unexpected_calls_;
  for (const Rule& rule : rules_) {
    if (!rule.times || rule.calls == *rule.times) continue;
    lines.push_back(fmt::format("expected {} of {}, got {}", Count(*rule.times, "call"), rule.tool,
                                rule.calls));
    lines.push_back("  expected: " + rule.Describe());
    for (const Call& call : journal) {
      if (call.tool == rule.tool && lines.size() < kMostLines)
        lines.push_back("  actual:   " + call.CommandLine());
    }
  }
  return lines;
}

}  // namespace whelk::bats
