#include <fmt/format.h>

#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/artifact_snapshot.hpp>
#include <whelk/sandbox/sandbox_state.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

fs::path Sandbox::State::Locate(const fs::path& file, const fs::path& from) const {
  if (from.empty() && fs::is_regular_file(work / file)) return work / file;
  fs::path found = ProjectRoot() / from / file;
  if (!fs::is_regular_file(found)) {
    throw Error(
        fmt::format("there is no file {} in the project, and none was staged", found.string()));
  }
  return found;
}

ToolInventory Sandbox::State::Inventory(std::optional<Shell> running) const {
  using enum ToolInventory::Kind;
  ToolInventory tools{running.value_or(shell)};
  std::set<std::string> names = stubs.Tools();
  for (const std::string& name : names) {
    tools.kinds[name] = stubs.Find(name) != nullptr ? kJournalled : kReal;
  }
  for (const std::string& name : controlled) {
    if (names.insert(name).second) tools.kinds[name] = kHidden;
  }
  if (!running) return tools;
  const std::vector<std::string> command =
      running == shell ? shell_command : ShellCommand(*running);
  for (const std::string& name : BuiltinsOf(command, names)) tools.kinds[name] = kBuiltin;
  return tools;
}

void Sandbox::State::RefuseIgnoredTools(const ToolInventory& tools) const {
  std::vector<std::string> ignored;
  for (const std::string& name : controlled) {
    if (tools.kinds.at(name) == ToolInventory::Kind::kBuiltin) ignored.push_back(name);
  }
  if (ignored.empty()) return;
  throw Error(BuiltInRefusal(ShellCommand(tools.shell).front(), ignored)
                  .append(ShellNamed(Name(tools.shell)).builtin_hint));
}

ScriptInterpreter Sandbox::State::StrictShell() const {
  ScriptInterpreter strict{shell_command, shell};
  strict.argv.emplace_back("-eu");
  return strict;
}

RunResult Sandbox::State::RunScript(const fs::path& script, const ScriptInterpreter& interpreter,
                                    const std::vector<std::string>& args) {
  std::vector<std::string> words{script};
  words.insert(words.end(), args.begin(), args.end());
  const std::string title = ShellJoin(words);
  words.front() = rewriter ? rewriter->path(Locate(script)) : Locate(script);
  return Run(title, interpreter, words);
}

std::string Sandbox::State::ScriptFor(const std::string& code) const {
  if (!rewriter) return prelude + code + '\n';
  std::string steps = '\n' + prelude;
  const auto redirect = [&](std::string_view command, const fs::path& target) {
    const auto line = [&](const fs::path& to) {
      return fmt::format("\n{} {}\n", command, ShellQuote(to.string()));
    };
    steps = ReplaceAll(steps, line(target), line(rewriter->path(target)));
  };
  for (const fs::path& file : sourced) redirect(".", file);
  for (const fs::path& directory : sourcing_directories) redirect("cd", directory);
  return steps.substr(1) + rewriter->code(code) + '\n';
}

RunResult Sandbox::State::Run(const std::string& title, const ScriptInterpreter& interpreter,
                              const std::vector<std::string>& args) {
  ToolInventory tools = Inventory(interpreter.shell);
  RefuseIgnoredTools(tools);
  Command command{interpreter.argv, environment, work};
  command.argv.insert(command.argv.end(), args.begin(), args.end());
  if (uses_root) command.argv = private_root.Wrap(command.argv, AccessInRoot());
  RunResult run = StubbedRun(stubs, clock).RunToEnd(std::move(command), input, limits);
  run.command = fmt::format("`{}`", title);
  if (interpreter.shell) run.command += fmt::format(" in {}", Name(*interpreter.shell));
  run.sandbox_root = root.path();
  run.tools = std::move(tools);
  run.artifacts = SnapshotArtifacts(work);
  for (auto& [name, artifact] : run.artifacts) {
    const auto given = staged.find(name);
    artifact.staged = given != staged.end() && given->second == artifact.content;
  }
  run.temp_files = SnapshotArtifacts(temp);
  if (uses_root) {
    private_root.RemoveScratch();
    if (const auto why = private_root.Failure()) throw Error(*why);
    run.root_files = SnapshotArtifacts(private_root.files());
  } else if (!rewriter) {
    WarnOfBypassedStubs(run, args.front());
  }
  if (root.kept()) run.kept_in = root.path();
  return run;
}

}  // namespace whelk
