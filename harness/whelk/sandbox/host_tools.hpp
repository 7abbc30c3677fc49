// Finds the host's tools and shells for a sandbox, and each shell's builtins. Results are cached.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <whelk/sandbox/shell.hpp>

namespace whelk {

// Returns the real tools that every sandbox has, if they are installed. None uses the network.
const std::map<std::string, std::filesystem::path>& DefaultTools();

// Returns the words that start the shell. Throws an Error if the shell is not installed.
std::vector<std::string> ShellCommand(Shell shell);

// Returns those of `tools` that the shell runs itself, regardless of PATH.
std::vector<std::string> BuiltinsOf(const std::vector<std::string>& shell_command,
                                    const std::set<std::string>& tools);

// Returns the start of an error message, which says that builtins cannot be stubbed or hidden.
std::string BuiltInRefusal(std::string_view shell, const std::vector<std::string>& tools);

}  // namespace whelk
