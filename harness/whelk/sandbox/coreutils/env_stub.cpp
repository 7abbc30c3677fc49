// The stub for `env`, which keeps the stubs on PATH when a command clears its environment.
#include <algorithm>
#include <array>

#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::array<gnu::Option, 10> kEnvOptions{{
    {"ignore-environment", 'i'},
    {"null", '0'},
    {"unset", 'u', gnu::Option::kRequired},
    {"chdir", 'C', gnu::Option::kRequired},
    {"split-string", 'S', gnu::Option::kRequired},
    {"debug", 'v'},
    {"block-signal", '\0', gnu::Option::kOptional},
    {"default-signal", '\0', gnu::Option::kOptional},
    {"ignore-signal", '\0', gnu::Option::kOptional},
    {"list-signal-handling"},
}};

}  // namespace

Reply EnvStub(const Call& call, const std::filesystem::path& path) {
  const gnu::CommandLine line = gnu::Parse(call.args, kEnvOptions, gnu::Order::kOptionsFirst);
  std::span<const std::string> operands = line.operands;
  bool loses_path = line.Find("ignore-environment") || !call.environment.contains("PATH") ||
                    std::ranges::any_of(line.options, [](const auto& option) {
                      return option.first == "unset" && option.second == "PATH";
                    });
  if (!operands.empty() && operands.front() == "-") {
    loses_path = true;
    operands = operands.subspan(1);
  }
  const bool has_command =
      std::ranges::any_of(operands, [](const std::string& word) { return !Contains(word, "="); });

  std::vector<std::string> args = call.args;
  if (!line.error && loses_path && has_command && !line.Find("split-string")) {
    // Insert PATH before the caller's own assignments, so that those take precedence.
    args.insert(args.end() - std::ssize(operands), "PATH=" + path.string());
  }
  return gnu::RealTool(call, args);
}

}  // namespace whelk
