#include "exec_redirect.hpp"

#include <unistd.h>

#include <utility>

#include <whelk/support/files.hpp>

namespace whelk::root {
namespace {

bool IsShim(const fs::path& program) { return RealPath(program).native().ends_with("/whelk/shim"); }

}  // namespace

ExecRedirect::ExecRedirect(const Plan& plan) : plan_(plan) {
  for (const std::string_view name : kToolDirectories) directories_.insert(RealPath(name));
}

// The caller has checked that the program exists, so the symlinks form no loop.
std::optional<std::string> ExecRedirect::StandardName(fs::path program) const {
  while (true) {
    const fs::path directory = RealPath(program.parent_path());
    if (directories_.contains(directory)) return program.filename();
    if (!fs::is_symlink(program)) return std::nullopt;
    program = directory / fs::read_symlink(program);
  }
}

std::optional<fs::path> ExecRedirect::OnExec(pid_t pid, const fs::path& program) {
  if (plan_.stub_directories.empty() || ::access(program.c_str(), X_OK) != 0) return std::nullopt;
  Process& process = processes_[pid];
  const std::string stub = std::exchange(process.stub, {});
  const std::optional<std::string> name = StandardName(program);
  if (!name && IsShim(program)) {
    process.stub = program.filename();
    return std::nullopt;
  }
  // A stub forwards its call to the real tool, either directly or through `env`.
  if (program.filename() == stub) {
    if (!name) process.wrapped.insert(stub);
    return std::nullopt;
  }
  if (name == "env" && !stub.empty()) {
    process.stub = stub;
    return std::nullopt;
  }
  // A stub's own code may do so too. `timeout` runs the caller's command instead.
  if (!stub.empty() && stub != "timeout") process.wrapped.insert(stub);
  if (!name || process.wrapped.contains(*name)) return std::nullopt;
  for (const fs::path& directory : plan_.stub_directories) {
    if (!IsShim(directory / *name)) continue;
    process.stub = *name;
    return directory / *name;
  }
  return std::nullopt;
}

}  // namespace whelk::root
