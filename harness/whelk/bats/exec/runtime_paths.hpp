// Where the shell side of the runner is.
#pragma once

#include <string>

#include <whelk/process/command.hpp>
#include <whelk/process/shell_table.hpp>
#include <whelk/support/locations.hpp>

namespace whelk::bats {

// $BATS_ROOT, with bin/bats and lib/.
inline std::filesystem::path Root() { return HelperPath("bats"); }

// The installed copy of runtime/.
inline const std::string& RuntimeDirectory() {
  static const std::string kDirectory = Root() / "lib/bats-core";
  return kDirectory;
}

inline const std::string& Bash() {
  static const std::string kBash = ShellCommand(ShellNamed("bash"), ".bats files need it").front();
  return kBash;
}

}  // namespace whelk::bats
