// The private state of a Sandbox, which its friends also use, and how it runs one command.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <whelk/process/confine/private_root.hpp>
#include <whelk/sandbox/host_tools.hpp>
#include <whelk/sandbox/interpreter.hpp>
#include <whelk/sandbox/sandbox.hpp>
#include <whelk/sandbox/sandbox_checkpoint.hpp>
#include <whelk/sandbox/stubbed_run.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

struct Sandbox::State {
  explicit State(Shell chosen) : shell(chosen) {}

  // Returns the staged file of that name if there is one, or else the project's file.
  std::filesystem::path Locate(const std::filesystem::path& file,
                               const std::filesystem::path& from = {}) const;
  // `running` is the shell whose builtins count, if any.
  ToolInventory Inventory(std::optional<Shell> running) const;
  void RefuseIgnoredTools(const ToolInventory& tools) const;
  // The sandbox's shell under `set -eu`.
  ScriptInterpreter StrictShell() const;
  RunResult Run(const std::string& title, const ScriptInterpreter& interpreter,
                const std::vector<std::string>& args);
  RunResult RunScript(const std::filesystem::path& script, const ScriptInterpreter& interpreter,
                      const std::vector<std::string>& args);
  // Returns the script that runs the prelude and then `code`.
  std::string ScriptFor(const std::string& code) const;
  RootAccess AccessInRoot() const;
  // Prints a warning for each stub that had no call and that the run's scripts certainly bypass.
  void WarnOfBypassedStubs(const RunResult& run, const std::filesystem::path& script);

  Shell shell;
  std::vector<std::string> shell_command = ShellCommand(shell);
  TempDir root;
  std::filesystem::path work = root.path() / "work";
  std::filesystem::path temp = root.path() / "tmp";
  std::filesystem::path home = root.path() / "home";
  StubDirectory stubs{root.path() / "bin"};
  VirtualClock clock{kEpoch};
  Environment environment;
  std::string prelude;
  std::string input;
  std::set<std::string> controlled;           // Tools stubbed, hidden or journalled by name.
  std::map<std::string, std::string> staged;  // The content of each staged file.
  RunLimits limits;
  PrivateRoot private_root{root.path() / "root"};
  bool uses_root = false;
  std::vector<std::filesystem::path> sourced;
  std::vector<std::filesystem::path> sourcing_directories;
  std::set<std::string> warnings;
  std::optional<ScriptRewriter> rewriter;
};

}  // namespace whelk
