// What `whelk sweep` is to run, and which invariants it is to check.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <whelk/sandbox/run_result.hpp>
#include <whelk/sandbox/stubs/stub_directory.hpp>
#include <whelk/sweep/fault.hpp>

namespace whelk {

// Stubs that answer in place of real tools, during one run.
struct RunStubs {
  std::map<std::string, StubDirectory::Entry> entries{};
  // The command of the shell that runs the code of their replies.
  std::vector<std::string> shell{"/bin/sh"};
  // After the run, returns lines that describe the calls that the stubs could not answer.
  std::function<std::vector<std::string>()> unanswered = [] { return std::vector<std::string>(); };
};

struct CommandPlan {
  std::vector<std::string> argv{};
  // Absolute and free of symlinks. The working directory is inside the project root.
  std::filesystem::path project_root{};
  // If set, each run has a private root, which starts with the files below this directory.
  std::filesystem::path root_files{};
  // Shell commands that must succeed after each run.
  std::vector<std::string> checks{};
  bool any_status = false;
  bool may_hang = false;
  bool may_leave_empty_directories = false;
  // Readable paths in addition to the working directory and the files that the command names.
  std::vector<std::filesystem::path> readable{};
  std::size_t memory_limit = 0;
  // Called before each run, on the thread that runs the command. It always names the same tools.
  std::function<RunStubs()> make_stubs = [] { return RunStubs(); };
  // If set, this is called with each run and its artifacts, on the thread that ran the command.
  std::function<void(const RunResult&, const std::optional<Fault>&)> on_run{};
};

// Finds the plan's program and root files, and makes the files that it names readable. Throws an
// Error if the program or the root files are unusable.
CommandPlan ResolvePaths(CommandPlan plan);

// Splits arguments that may be shell code into words. The result is approximate.
std::vector<std::string> ApproximateWords(const std::vector<std::string>& arguments);

// Returns the scripts named in the command that put a directory before the stubs on PATH.
std::vector<std::string> ScriptsThatBypassStubs(const CommandPlan& plan);

}  // namespace whelk
