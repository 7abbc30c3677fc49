// The paths of bash and of the runtime: the shell scripts that run .bats tests.
#pragma once

#include <string>

#include <whelk/process/shell_table.hpp>
#include <whelk/support/locations.hpp>

namespace whelk::bats {

// Returns $BATS_ROOT, which contains bin/bats and lib/.
inline std::filesystem::path Root() { return HelperPath("bats"); }

// Returns the directory in which the scripts of bats/runtime are installed.
inline const std::string& RuntimeDirectory() {
  static const std::string kDirectory = Root() / "lib/bats-core";
  return kDirectory;
}

// Returns the path of a script that starts a shell, such as bats-exec-test.
inline std::string RuntimeScript(const ShellInfo& shell, const std::string& name) {
  return RuntimeDirectory() + (shell.dialect == Dialect::kPosix ? "/posix/" : "/") + name;
}

inline const std::string& Bash() {
  static const std::string kBash = ShellCommand(ShellNamed("bash"), ".bats files need it").front();
  return kBash;
}

}  // namespace whelk::bats
