#include <algorithm>

#include <fmt/format.h>

#include <whelk/suite/command_suite.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

bool SeparatesPaths(char byte) { return Contains(" \t\n\"'`=:;&|<>()", {&byte, 1}); }

// A command such as "$PWD/test.sh" would otherwise test the project itself, which has no mutant.
std::string WithPathsInCopy(std::string command, const RunContext& context) {
  const std::string& original = context.original.native();
  const std::string& copy = context.root.native();
  for (auto at = command.find(original); at != std::string::npos;) {
    const std::size_t end = at + original.size();
    const bool is_path =
        (at == 0 || SeparatesPaths(command[at - 1])) &&
        (end == command.size() || command[end] == '/' || SeparatesPaths(command[end]));
    if (is_path) command.replace(at, original.size(), copy);
    at = command.find(original, at + (is_path ? copy.size() : 1));
  }
  return command;
}

}  // namespace

CommandSuite::CommandSuite(std::string command, fs::path directory)
    : command_(std::move(command)), directory_(std::move(directory)) {
  if (Trim(command_).empty()) {
    throw Error("a test command is empty; give the command that runs the tests");
  }
  WriteFile(holder_.path() / "command", command_ + '\n');
}

std::string CommandSuite::name() const { return OnOneLine(Trim(command_)); }

std::optional<fs::path> CommandSuite::program() const { return holder_.path() / "command"; }

std::string CommandSuite::identity() const { return Pack({"command", command_, directory_}); }

std::vector<TestCase> CommandSuite::List(const RunContext& context) const {
  TestCase test{.id = name(), .names = {name()}};
  for (const std::string& word : Split(command_, ' ')) {
    const fs::path file = (context.root / directory_ / word).lexically_normal();
    std::error_code unreadable;
    if (!IsWithin(file, context.root) || !fs::is_regular_file(file, unreadable)) continue;
    test.file = file.lexically_relative(context.root);
    test.line = 1;
    break;
  }
  return {test};
}

TestResult CommandSuite::Run(const std::vector<TestCase>& /*tests*/,
                             const RunContext& context) const {
  const auto start = RealClock::now();
  // One stream keeps the runner's messages in order.
  Command command =
      CommandIn(context, {"/bin/sh", "-c", "exec 2>&1; " + WithPathsInCopy(command_, context)});
  if (directory_ != ".") command.directory /= directory_;
  command.environment["PWD"] = command.directory;
  const Execution run = ExecuteIn(context, command);

  TestResult result{.outcome = Outcome::kPassed,
                    .output = Indent(WithoutColours(run.out + run.err), ""),
                    .duration = RealClock::now() - start,
                    .excess = run.excess};
  if (run.timed_out || !run.excess.empty()) {
    result.outcome = Outcome::kTimedOut;
  } else if (run.status.code != 0) {
    result.outcome = Outcome::kFailed;
    result.failed_test = name();
    result.output += fmt::format("the command ended with status {}\n", run.status.code);
  }
  return result;
}

std::optional<fs::path> InstallationOfRunner(const std::string& command, const fs::path& root) {
  const std::vector<std::string> words = Split(command, ' ');
  const auto first = std::ranges::find_if(
      words, [](const std::string& word) { return !word.empty() && !Contains(word, "="); });
  if (first == words.end()) return std::nullopt;
  const std::string word = ReplaceAll(ReplaceAll(*first, "'", ""), "\"", "");
  if (Contains(word, "/") && !word.starts_with('/')) return std::nullopt;
  std::error_code missing;
  const fs::path program = fs::canonical(
      word.starts_with('/') ? fs::path(word) : FindProgram(word).value_or(""), missing);
  if (missing || IsWithin(program, root)) return std::nullopt;

  // A directory that holds the project or a hidden directory is more than one installation.
  fs::path directory = program.parent_path();
  const Environment environment = CurrentEnvironment();
  for (const std::string& other :
       {root.string(), Lookup(environment, "HOME", "/"), Lookup(environment, "TMPDIR", "/"),
        std::string("/tmp"), std::string("/var/tmp"), std::string("/run")}) {
    if (IsWithin(fs::weakly_canonical(other, missing), directory)) return std::nullopt;
  }
  for (const std::string& searched : Split(Lookup(environment, "PATH"), ':')) {
    if (fs::equivalent(searched, directory, missing)) return std::nullopt;
  }
  return directory;
}

}  // namespace whelk
