// A small world for shell code to run in.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/sandbox/reply.hpp>
#include <whelk/sandbox/run_result.hpp>
#include <whelk/sandbox/shell.hpp>

namespace whelk {

// The folder that relative sources and scripts are found in: the copy that `whelk mutate` made,
// else that of the nearest whelk.toml above the working directory or the test program, else the
// working directory.
std::filesystem::path ProjectRoot();

// An empty working directory, a fixed environment, a PATH of stubs and listed real tools, and a
// virtual clock. Each run is a fresh shell under `set -eu`; files and the clock carry over.
// Misuse throws an Error.
class Sandbox {
 public:
  explicit Sandbox(Shell shell = Shell::kDash);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // Each run starts with the Source and Assign steps, in the order given.
  // `from` is the working directory while the file is read, for one that sources others.
  void Source(const std::filesystem::path& file, const std::filesystem::path& from = {});
  void Assign(const std::string& variable, const std::string& value);

  // The environment that the shell starts with.
  void Export(const std::string& variable, const std::string& value);
  void Unset(const std::string& variable);

  // Writes a file below the working directory. One that starts with "#!" is executable.
  void Stage(const std::filesystem::path& relative, std::string_view content);

  // What each run finds on its standard input. Empty unless given.
  void Stdin(std::string text);

  // Each of these replaces whatever PATH held under that name.
  // A stub. With `reads_stdin`, each call reads all its input before it is answered.
  void Stub(const std::string& tool, Responder responder, bool reads_stdin = false);
  // The machine's real tool.
  void Allow(const std::string& tool);
  // The real tool, with its calls in the journal, so that matchers can see them.
  void Journal(const std::string& tool);
  // Nothing: `command -v` fails.
  void Hide(const std::string& tool);

  // Journals every real tool but the shells, including those that are allowed later.
  void JournalRealTools();

  // The real time after which a run is killed. A minute unless given.
  void Deadline(std::chrono::milliseconds limit);

  // Leaves the folder in place, as WHELK_KEEP=1 does for every sandbox.
  void Keep();

  // Lets virtual time pass between runs.
  void Advance(Duration duration);

  // Calls a function of the sourced files, or any other command.
  template <typename... Args>
  RunResult Call(const std::string& function, const Args&... args) {
    return CallWith({function, std::string(args)...});
  }

  // Runs a script: a staged one, else one of the project. Source and Assign do not apply.
  template <typename... Args>
  RunResult Run(const std::filesystem::path& script, const Args&... args) {
    return RunWith(script, {std::string(args)...});
  }

  // Runs shell code.
  RunResult Eval(std::string_view code);

  Shell shell() const;
  Time now() const;

  // The working directory, which is also $WHELK_ARTIFACTS.
  const std::filesystem::path& directory() const;

 private:
  friend class SandboxCheckpoint;
  struct State;
  RunResult CallWith(const std::vector<std::string>& words);
  RunResult RunWith(const std::filesystem::path& script, const std::vector<std::string>& args);

  std::unique_ptr<State> state_;
};

}  // namespace whelk
