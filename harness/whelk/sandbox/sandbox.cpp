#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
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

Sandbox::Sandbox(Shell shell) : state_(std::make_unique<State>(shell)) {
  const fs::path& bin = state_->stubs.path();
  for (const fs::path& directory : {state_->work, state_->temp, state_->home})
    fs::create_directory(directory);
  state_->environment = {
      {"PATH", bin},   {"HOME", state_->home}, {"TMPDIR", state_->temp},
      {"LC_ALL", "C"}, {"TZ", "UTC"},          {"WHELK_ARTIFACTS", state_->work}};

  state_->stubs.SetShell(state_->shell_command);
  for (const auto& [name, program] : DefaultTools()) state_->stubs.Link(name, program);
  state_->stubs.Link("sh", state_->shell_command.front());
  state_->stubs.Link(std::string(Name(shell)), state_->shell_command.front());
  for (const auto& [name, responder] : ClockStubs(state_->stubs.clock())) Stub(name, responder);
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
  state_->stubs.Stub(tool, {std::move(responder), reads_stdin});
  state_->controlled.insert(tool);
}

void Sandbox::Allow(const std::string& tool) {
  state_->stubs.Link(tool, RequireProgram(tool, "install it, or stub it"));
  state_->controlled.erase(tool);
}

void Sandbox::Journal(const std::string& tool) {
  // The sandbox's `sh` is the shell under test, not the host's `sh`.
  fs::path program = state_->stubs.ProgramOf(tool);
  if (program.empty()) program = RequireProgram(tool, "install it, or stub it");
  state_->stubs.Link(tool, program, /*journalled=*/true);
  state_->controlled.insert(tool);
}

void Sandbox::JournalRealTools() { state_->stubs.JournalRealTools(true); }

void Sandbox::Hide(const std::string& tool) {
  state_->stubs.Remove(tool);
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
      !state_->controlled.contains(name) && state_->stubs.Find(name) == nullptr) {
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
