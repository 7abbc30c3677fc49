#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/artifact_snapshot.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>
#include <whelk/sandbox/missing_commands.hpp>
#include <whelk/sandbox/sandbox_state.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

void CheckVariableName(const std::string& name) {
  if (name.empty() || IsDigit(name[0]) || !std::ranges::all_of(name, IsWordCharacter)) {
    throw Error(fmt::format("'{}' is not a valid name for a shell variable", name));
  }
}

}  // namespace

fs::path ProjectRoot() {
  const char* chosen = std::getenv(kProjectRootVariable);
  if (chosen != nullptr && *chosen != '\0') return chosen;
  if (auto found = FindProject(fs::current_path())) return *found;
  return FindProject(ProgramDirectory()).value_or(fs::current_path());
}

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
  std::set<std::string> names = path.Tools();
  for (const std::string& name : names) {
    tools.kinds[name] = path.Find(name) != nullptr ? kJournalled : kReal;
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
  RunResult run = StubbedRun(path, clock).RunToEnd(std::move(command), input, limits);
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

Sandbox::Sandbox(Shell shell) : state_(std::make_unique<State>(shell)) {
  const fs::path home = state_->root.path() / "home";
  const fs::path& bin = state_->path.path();
  for (const fs::path& directory : {state_->work, state_->temp, home})
    fs::create_directory(directory);
  state_->environment = {{"PATH", bin},   {"HOME", home}, {"TMPDIR", state_->temp},
                         {"LC_ALL", "C"}, {"TZ", "UTC"},  {"WHELK_ARTIFACTS", state_->work}};

  state_->path.SetShell(state_->shell_command);
  for (const auto& [name, program] : DefaultTools()) state_->path.Link(name, program);
  state_->path.Link("sh", state_->shell_command.front());
  state_->path.Link(std::string(Name(shell)), state_->shell_command.front());
  for (const auto& [name, responder] : ClockStubs(state_->path.clock())) Stub(name, responder);
  Stub("env", [bin](const whelk::Call& call) { return EnvStub(call, bin); });

  if (Lookup(CurrentEnvironment(), "WHELK_KEEP", "0") != "0") Keep();
}

Sandbox::~Sandbox() {
  if (!state_->root.kept()) return;
  static_cast<void>(std::fprintf(stderr, "whelk: kept %s\n", state_->root.path().c_str()));
}

void Sandbox::Source(const fs::path& file, const fs::path& from) {
  const fs::path& found = state_->sourced.emplace_back(state_->Locate(file, from));
  const std::string step = ". " + ShellQuote(found.string()) + '\n';
  if (!from.empty()) state_->sourcing_directories.push_back(ProjectRoot() / from);
  state_->prelude +=
      from.empty() ? step
                   : fmt::format("cd {}\n{}cd {}\n", ShellQuote((ProjectRoot() / from).string()),
                                 step, ShellQuote(state_->work.string()));
}

void Sandbox::Assign(const std::string& variable, const std::string& value) {
  CheckVariableName(variable);
  state_->prelude += variable + '=' + ShellQuote(value) + '\n';
}

void Sandbox::Export(const std::string& variable, const std::string& value) {
  CheckVariableName(variable);
  state_->environment[variable] = value;
}

void Sandbox::Unset(const std::string& variable) { state_->environment.erase(variable); }

void Sandbox::Stage(const fs::path& relative, std::string_view content) {
  const fs::path file = fs::weakly_canonical(state_->work / relative);
  if (!IsWithin(file, state_->work)) {
    throw Error(fmt::format("cannot stage {}: it is outside the sandbox", relative.string()));
  }
  WriteFile(file, content);
  if (content.starts_with("#!"))
    fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
  const fs::path name = file.lexically_relative(state_->work);
  state_->staged[name] = content;
  for (fs::path above = name.parent_path(); !above.empty(); above = above.parent_path()) {
    state_->staged.try_emplace(above);
  }
}

void Sandbox::Stdin(std::string text) { state_->input = std::move(text); }

void Sandbox::Stub(const std::string& tool, Responder responder, bool reads_stdin) {
  state_->path.Stub(tool, {std::move(responder), reads_stdin});
  state_->controlled.insert(tool);
}

void Sandbox::Allow(const std::string& tool) {
  state_->path.Link(tool, RequireProgram(tool, "install it, or stub it"));
  state_->controlled.erase(tool);
}

void Sandbox::Journal(const std::string& tool) {
  // The sandbox's `sh` is the shell under test, not the host's `sh`.
  fs::path program = state_->path.ProgramOf(tool);
  if (program.empty()) program = RequireProgram(tool, "install it, or stub it");
  state_->path.Link(tool, program, /*journalled=*/true);
  state_->controlled.insert(tool);
}

void Sandbox::JournalRealTools() { state_->path.JournalRealTools(true); }

void Sandbox::Hide(const std::string& tool) {
  state_->path.Remove(tool);
  state_->controlled.insert(tool);
}

void Sandbox::Deadline(std::chrono::milliseconds limit) { state_->limits.deadline = limit; }
void Sandbox::Keep() { state_->root.Keep(); }
void Sandbox::Advance(Duration duration) { state_->clock.Advance(duration); }

RunResult Sandbox::CallWith(const std::vector<std::string>& words) {
  RunResult run = Eval(ShellJoin(words));
  // Without this check, a misspelt name would look like a function that fails.
  const std::string& name = words.front();
  if (run.status == 127 && std::ranges::count(MissingCommands(run.err), name) > 0 &&
      !state_->controlled.contains(name) && state_->path.Find(name) == nullptr) {
    throw Error(fmt::format("there is no function or tool called {}; Source its file first", name));
  }
  return run;
}

RunResult Sandbox::RunWith(const fs::path& script, const std::vector<std::string>& args) {
  return state_->RunScript(script, state_->StrictShell(), args);
}

RunResult Sandbox::ExecWith(const fs::path& script, const std::vector<std::string>& args) {
  // The symlink is not the one on PATH, which the test may have replaced with a stub.
  const fs::path sh = state_->root.path() / "sh";
  if (!fs::is_symlink(sh)) fs::create_symlink(state_->shell_command.front(), sh);
  return state_->RunScript(script, InterpreterOf(state_->Locate(script), state_->shell, sh), args);
}

RunResult Sandbox::Eval(std::string_view code) {
  const fs::path script = state_->root.path() / "run.sh";
  // Remove the file first, because truncation makes some file systems flush it at once.
  fs::remove(script);
  WriteFile(script, state_->ScriptFor(std::string(code)));
  return state_->Run(std::string(Trim(code)), state_->StrictShell(), {script});
}

Shell Sandbox::shell() const { return state_->shell; }
Time Sandbox::now() const { return state_->clock.now(); }
const fs::path& Sandbox::directory() const { return state_->work; }

}  // namespace whelk
