#include <algorithm>

#include <whelk/process/command.hpp>
#include <whelk/process/shell_table.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

const ShellInfo& ShellNamed(std::string_view name) {
  std::vector<std::string> names;
  for (const ShellInfo& shell : kShellTable) {
    if (!shell.supported) continue;
    if (shell.name == name) return shell;
    names.emplace_back(shell.name);
  }
  throw Error("'" + Printable(name) + "' is not a supported shell; use one of " +
              Join(names, ", "));
}

const ShellInfo* ShellForShebang(std::string_view program) {
  for (const ShellInfo& shell : kShellTable) {
    if (shell.supported && IsOneOf(program, shell.shebang_names)) return &shell;
  }
  return nullptr;
}

std::vector<std::string> ShellCommand(const ShellInfo& shell, const std::string& advice) {
  std::vector<std::string> words{RequireProgram(shell.name, advice)};
  if (!shell.applet.empty()) words.emplace_back(shell.applet);
  return words;
}

bool StartsScripts(std::string_view program) {
  return program == "env" || std::ranges::any_of(kShellTable, [&](const ShellInfo& shell) {
           return program == shell.name || IsOneOf(program, shell.shebang_names);
         });
}

}  // namespace whelk
