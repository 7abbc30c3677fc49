#include <mutex>

#include <fmt/format.h>

#include <whelk/process/execute.hpp>
#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/host_tools.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

const std::map<std::string, std::filesystem::path>& DefaultTools() {
  static const auto kTools = [] {
    std::map<std::string, std::filesystem::path> tools;
    for (const char* name :
         {"awk",   "basename", "cat",   "chmod",  "cmp",      "cp",       "cut",   "dirname",
          "echo",  "expr",     "false", "find",   "grep",     "head",     "ln",    "ls",
          "mkdir", "mktemp",   "mv",    "printf", "readlink", "realpath", "rm",    "rmdir",
          "sed",   "seq",      "sort",  "tail",   "tee",      "test",     "touch", "tr",
          "true",  "uniq",     "wc",    "xargs"}) {
      if (const auto path = FindProgram(name)) tools.emplace(name, *path);
    }
    return tools;
  }();
  return kTools;
}

std::vector<std::string> ShellCommand(Shell shell) { return ShellCommand(ShellNamed(Name(shell))); }

std::vector<std::string> BuiltinsOf(const std::vector<std::string>& shell_command,
                                    const std::set<std::string>& tools) {
  static std::mutex mutex;
  static std::map<std::string, std::map<std::string, bool>> answers;
  const std::scoped_lock lock(mutex);
  std::map<std::string, bool>& built_in = answers[shell_command.front()];

  // With nothing on PATH, `command -v` finds only the shell's builtins and keywords.
  std::string probe;
  for (const std::string& tool : tools) {
    if (built_in.emplace(tool, false).second) probe += "command -v " + ShellQuote(tool) + '\n';
  }
  if (!probe.empty()) {
    Command command{.argv = shell_command, .environment = {{"PATH", "/dev/null"}}};
    command.argv.insert(command.argv.end(), {"-c", probe + "exit 0"});
    const Execution found = Execute(command);
    if (found.status.code != 0) {
      built_in.clear();
      throw Error(fmt::format("{} does not work: {}", ShellJoin(shell_command), found.err));
    }
    for (const std::string& line : Lines(found.out)) built_in[line] = true;
  }

  std::vector<std::string> result;
  for (const std::string& tool : tools) {
    if (built_in[tool]) result.push_back(tool);
  }
  return result;
}

std::string BuiltInRefusal(std::string_view shell, const std::vector<std::string>& tools) {
  return fmt::format(
      "{} runs its own {} regardless of PATH, and a builtin or keyword cannot be stubbed or "
      "hidden",
      shell, Join(tools, ", "));
}

}  // namespace whelk
