// The functions of suite.hpp that run a command in the copy of the project.
#include <whelk/suite/suite.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// Replaces the project's path in `text` with the copy's. `text` is one path, which may reach the
// project through a symlink, or several words that include such paths.
std::string Redirected(const std::string& text, const fs::path& copy, const fs::path& original) {
  if (text.starts_with(original.native()) && IsWithin(text, original)) {
    return copy.native() + text.substr(original.native().size());
  }
  // Paths in /dev and /proc resolve differently in each process, so they are not resolved here.
  if (text.starts_with('/') && !text.starts_with("/dev/") && !text.starts_with("/proc/")) {
    std::error_code unresolved;
    const fs::path real = fs::weakly_canonical(text, unresolved);
    if (IsWithin(real, original))
      return copy.native() + real.native().substr(original.native().size());
  }
  return ReplaceAll(text, ' ' + original.native() + '/', ' ' + copy.native() + '/');
}

}  // namespace

void RedirectTo(const fs::path& copy, const fs::path& original, Environment& environment) {
  // Git sets these for its hooks, and they would point a test at the user's own repository.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) {
    environment.erase(name);
  }
  for (auto& [name, value] : environment) {
    if (name == "TMPDIR" || name == "HOME" || !Contains(value, "/")) continue;
    std::vector<std::string> fields = Split(value, ':');
    for (std::string& field : fields) field = Redirected(field, copy, original);
    value = Join(fields, ":");
  }
  environment[kProjectRootVariable] = copy;
  if (copy != original) environment[kReadOnlySnapshotsVariable] = "1";
}

Command CommandIn(const RunContext& context, std::vector<std::string> argv) {
  Command command{.argv = std::move(argv), .directory = context.root};
  RedirectTo(context.root, context.original, command.environment);
  command.environment["PWD"] = context.root;
  return command;
}

Execution ExecuteIn(const RunContext& context, const Command& command) {
  return context.confinement->Execute(
      command, context.policy,
      {.time_limit = context.time_limit, .memory_limit = context.memory_limit});
}

}  // namespace whelk
