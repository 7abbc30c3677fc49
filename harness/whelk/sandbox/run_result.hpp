// Everything that one run did.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/sandbox/call.hpp>
#include <whelk/sandbox/shell.hpp>

namespace whelk {

// A file, folder or link as the run left it.
struct Artifact {
  enum class Kind { kFile, kDirectory, kOther };
  Kind kind = Kind::kFile;
  std::string content{};
  // The test put it there, or something inside it, and it is as it was.
  bool staged = false;
};

// By path from the top of the tree.
using Artifacts = std::map<std::string, Artifact, std::less<>>;

// The tools that a sandbox knew during a run. Only the calls to journalled tools are recorded.
struct ToolInventory {
  enum class Kind { kJournalled, kReal, kBuiltin, kHidden };
  Shell shell = Shell::kDash;
  std::map<std::string, Kind, std::less<>> kinds{};
};

struct RunResult {
  enum class Ending {
    kExited,
    kHung,      // A stub hung with no `timeout` around it, and nothing else was left to happen.
    kDeadline,  // The real deadline passed, or a cap of a sweep.
  };

  // What was run, and in which shell.
  std::string command;
  Ending ending = Ending::kExited;
  // Which cap, in words.
  std::string excess;
  // As a shell reports it: 128 plus the signal, if there was one.
  int status = 0;
  std::string out;
  std::string err;

  // In virtual time.
  Time started = kEpoch;
  Duration elapsed{};
  // To stubs, which include `sleep`, `date` and `timeout`, and to journalled real tools.
  Journal calls;

  // The working directory, and TMPDIR.
  Artifacts artifacts;
  Artifacts temp_files;
  // The command lines of the processes that were still there, and were killed.
  std::vector<std::string> leftovers;
  // The sandbox's folder, if it is being kept.
  std::filesystem::path kept_in;
  // Empty unless a Sandbox made this result.
  std::optional<ToolInventory> tools{};

  // The calls to one tool. Throws an Error if its calls were not journalled.
  Journal CallsTo(std::string_view tool) const;

  // The paths of the files that match.
  std::vector<std::string> Files(std::string_view glob) const;

  // The content of the one file that matches. Throws an Error for none or several.
  const std::string& File(std::string_view glob) const;
};

// The status, calls, artifacts and streams, as a failing test shows them.
void PrintTo(const RunResult& run, std::ostream* out);

}  // namespace whelk
