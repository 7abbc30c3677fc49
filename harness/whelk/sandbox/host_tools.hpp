// What the machine offers a sandbox. Each answer is worked out once.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <whelk/sandbox/shell.hpp>

namespace whelk {

// The real tools that every sandbox has, as far as the machine does. None reaches the network.
const std::map<std::string, std::filesystem::path>& DefaultTools();

// The words that start the shell. Throws an Error if it is not installed.
std::vector<std::string> ShellCommand(Shell shell);

// Those of `tools` that the shell runs by itself, whatever PATH holds.
std::vector<std::string> BuiltinsOf(const std::vector<std::string>& shell_command,
                                    const std::set<std::string>& tools);

// Says that such tools cannot be stubbed or hidden, as the start of an error message.
std::string BuiltInRefusal(std::string_view shell, const std::vector<std::string>& tools);

}  // namespace whelk
