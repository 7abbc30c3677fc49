#include <unistd.h>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/command/command_plan.hpp>

namespace whelk {

namespace fs = std::filesystem;

CommandPlan ResolvePaths(CommandPlan plan) {
  if (!plan.root_files.empty() && !fs::is_directory(plan.root_files))
    throw Error(
        fmt::format("--root needs a directory, and {} is not one", plan.root_files.string()));
  if (!plan.root_files.empty()) plan.root_files = fs::canonical(plan.root_files);
  if (plan.root_files == "/")
    throw Error(
        "--root names the files to lay over the machine's; for none, give an empty directory");
  std::string& program = plan.argv.at(0);
  if (!Contains(program, "/"))
    program = RequireProgram(program, "give its path, such as ./" + program);
  if (::access(program.c_str(), X_OK) != 0) throw SystemError("cannot run " + program);
  if (fs::is_directory(program)) throw Error("cannot run " + program + ": it is a directory");

  // A script may source the files beside it.
  plan.readable.push_back(fs::current_path());
  std::error_code no_path;
  for (const std::string& word : ApproximateWords({Join(plan.argv, " "), Join(plan.checks, " ")})) {
    if (fs::is_regular_file(word, no_path)) plan.readable.push_back(fs::absolute(word));
  }
  for (const std::string& word : plan.argv) {
    if (fs::is_regular_file(word, no_path))
      plan.readable.push_back(fs::absolute(word).parent_path());
    if (fs::is_directory(word, no_path)) plan.readable.push_back(fs::absolute(word));
  }
  return plan;
}

std::vector<std::string> ApproximateWords(const std::vector<std::string>& arguments) {
  return Split(ReplaceAll(Join(arguments, " "), ";", " "), ' ');
}

std::vector<std::string> ScriptsThatBypassStubs(const CommandPlan& plan) {
  static const Regex kPrependsToPath(R"(^[^#]*\<PATH=["']?([^"'$ ]|\$[^P{]|\$\{[^P]|\$\{?P[^A]))");
  std::vector<std::string> scripts;
  if (!plan.root_files.empty()) return scripts;
  for (const std::string& word : ApproximateWords(plan.argv)) {
    const std::string text = ReadExcerpt(word, std::size_t{1} << 20);
    if (!text.starts_with("\177ELF") && kPrependsToPath.Finds(text)) scripts.push_back(word);
  }
  return scripts;
}

}  // namespace whelk
