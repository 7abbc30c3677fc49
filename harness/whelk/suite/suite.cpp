#include <whelk/suite/suite.hpp>
#include <whelk/support/locations.hpp>

namespace whelk {

Command CommandIn(const RunContext& context, std::vector<std::string> argv) {
  Command command{.argv = std::move(argv), .directory = context.root};
  // Git sets these for its hooks, and they would point a test at the user's own repository.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) {
    command.environment.erase(name);
  }
  command.environment["PWD"] = context.root;
  command.environment[kProjectRootVariable] = context.root;
  return command;
}

}  // namespace whelk
