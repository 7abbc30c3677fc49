#include <unistd.h>

#include <algorithm>
#include <map>

#include <whelk/process/command.hpp>
#include <whelk/process/confine/root_layout.hpp>
#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>
#include <whelk/sandbox/stubs/stub_code.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/command/user_tools.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

using Programs = std::map<std::string, fs::path>;

// Returns the first program of each name in the directories.
Programs ProgramsIn(const std::vector<std::string>& directories) {
  Programs programs;
  for (const std::string& path_entry : directories) {
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(fs::current_path() / path_entry, unreadable)) {
      const std::string name = entry.path().filename();
      if (name.starts_with('.') || StartsScripts(name) || programs.contains(name)) continue;
      if (entry.is_regular_file(unreadable) && ::access(entry.path().c_str(), X_OK) == 0) {
        programs[name] = entry;
      }
    }
  }
  return programs;
}

Programs StandardPrograms(const fs::path& top) {
  std::vector<std::string> directories;
  directories.reserve(root::kToolDirectories.size());
  for (const std::string_view name : root::kToolDirectories)
    directories.push_back(top.native() + std::string(name));
  return ProgramsIn(directories);
}

bool IsScript(const fs::path& program) { return !ReadExcerpt(program, 16).starts_with("\177ELF"); }

// Whether the program may run its arguments as a command, as `xargs` or a fake `sudo` does.
bool MayRunArguments(const fs::path& program) {
  return !IsScript(program) || CodeMayRunArguments(ReadExcerpt(program, std::size_t{1} << 16));
}

// A script, such as a fake tool, counts as one tool: the calls that it makes get no faults.
// `file` has the content of `program`.
Responder ForwardAsOneTool(const fs::path& program, const fs::path& file) {
  return [program, file](const Call& call) {
    // `env` would treat a path that contains = as a variable assignment.
    if (MayRunArguments(file) || Contains(program.native(), "=")) return ForwardTo(program)(call);
    std::vector<std::string> argv{"env", std::string(kInsideToolVariable) + "=1", program};
    argv.insert(argv.end(), call.args.begin(), call.args.end());
    return Reply().ThenExec("/usr/bin/env", argv);
  };
}

}  // namespace

UserTools::UserTools(const std::vector<std::string>& subjects, const ProjectCopy& copy,
                     const fs::path& root_files) {
  static const Programs kPrograms =
      ProgramsIn(Split(Lookup(CurrentEnvironment(), "PATH", "/usr/bin:/bin"), ':'));
  const std::map<std::string, Responder> clock = ClockStubs(stubs_.clock());
  const auto add = [&](const std::string& name, const fs::path& program, const fs::path& file) {
    if (clock.contains(name) && !IsScript(file)) {
      stubs_.Stub(name, {clock.at(name)});
    } else {
      const bool is_subject = std::ranges::count(subjects, name) > 0;
      stubs_.Stub(name, {is_subject ? ForwardTo(program) : ForwardAsOneTool(program, file)});
    }
  };
  std::map<fs::path, fs::path> located;  // Thousands of programs share a few directories.
  for (const auto& [name, original] : kPrograms) {
    fs::path& directory = located[original.parent_path()];
    if (directory.empty()) directory = copy.Locate(original).parent_path();
    add(name, directory / name, directory / name);
    if (std::ranges::count(root::kToolDirectories, directory.native()) == 0) outside_.insert(name);
  }
  if (root_files.empty()) return;
  for (const auto& [name, program] : StandardPrograms("")) {
    if (!kPrograms.contains(name)) add(name, program, program);
  }
  for (const auto& [name, file] : StandardPrograms(root_files))
    add(name, "/" / file.lexically_relative(root_files), file);
}

void UserTools::Replace(const std::string& tool, const StubDirectory::Entry& stub) {
  stubs_.Stub(tool, stub);
  outside_.insert(tool);
}

// Sets an old time, because a change within the same tick of the kernel's clock would not show.
void UserTools::RecordState() {
  marked_ = fs::file_time_type::clock::now() - std::chrono::hours(1);
  fs::last_write_time(stubs_.path(), marked_);
  marked_ = fs::last_write_time(stubs_.path());
}

bool UserTools::WasChanged() const {
  std::error_code gone;
  return fs::last_write_time(stubs_.path(), gone) != marked_;
}

}  // namespace whelk
