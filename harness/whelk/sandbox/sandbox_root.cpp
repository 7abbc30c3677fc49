// The members of Sandbox and RunResult that concern the private root.
#include <cstdio>

#include <fmt/format.h>

#include <whelk/sandbox/sandbox_state.hpp>
#include <whelk/sandbox/stubs/bypassing_script.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

void Sandbox::UseRoot() { state_->uses_root = true; }

void Sandbox::RootFile(const fs::path& path, std::string_view content) {
  UseRoot();
  state_->private_root.AddFile(path, content);
}

fs::path Sandbox::root_directory() const { return state_->private_root.files(); }

RootAccess Sandbox::State::AccessInRoot() const {
  RootAccess access{.stub_directories = {stubs.path()},
                    .readable = {stubs.path()},
                    .writable = {work, temp, home},
                    .project_copy = Lookup(CurrentEnvironment(), kProjectRootVariable)};
  std::set<std::string> tools = stubs.Tools();
  tools.insert(controlled.begin(), controlled.end());
  for (const std::string& tool : tools) {
    // A sweep takes a tool off PATH for one run.
    if (!fs::is_symlink(stubs.path() / tool)) {
      access.hidden.insert(tool);
    } else if (controlled.contains(tool)) {
      access.provided.insert(tool);
    }
  }
  return access;
}

void Sandbox::State::WarnOfBypassedStubs(const RunResult& run, const fs::path& script) {
  std::set<std::string> uncalled = controlled;
  for (const whelk::Call& call : run.calls) uncalled.erase(call.tool);
  // Every sandbox has these stubs, whether or not its test relies on them.
  std::erase_if(uncalled, [&](const std::string& tool) {
    return stubs.Find(tool) == nullptr || IsOneOf(tool, "env sleep date timeout");
  });
  if (uncalled.empty()) return;
  // The code of Eval is the test's own, which may bypass a stub on purpose.
  const bool is_eval = script.parent_path() == root.path();
  for (const fs::path& file : is_eval ? sourced : std::vector{script}) {
    const std::string text = ReadExcerpt(file, std::size_t{1} << 20);
    for (const std::string& tool : uncalled) {
      const auto bypass = FindStubBypass(file.filename().native(), text, tool);
      if (!bypass || !warnings.insert(*bypass).second) continue;
      fmt::print(stderr, "whelk: the stub of {} is bypassed: {}. Call box.UseRoot() first.\n", tool,
                 Printable(*bypass));
    }
  }
}

RunResult RunResult::Root() const {
  if (!root_files) throw Error("the run was not in a private root; call box.UseRoot() before it");
  RunResult result = *this;
  result.artifacts = *root_files;
  return result;
}

}  // namespace whelk
