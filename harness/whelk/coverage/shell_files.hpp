// Decides which files are shell sources, for coverage and for `--generate`.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

// The files at any depth that end in .sh or .bash, or whose shebang names sh, bash, dash or ash,
// in order. Symlinks, hidden directories, build trees and directories of tests or of others' code
// are left out.
std::vector<std::filesystem::path> FindShellFiles(const std::filesystem::path& directory);

// Whether it ends in .sh or .bash, or its shebang names sh, bash, dash or ash.
bool IsShellFile(const std::filesystem::path& file);

// Whether the file is a .bats file or a setup_suite.bash.
bool IsTestFile(const std::filesystem::path& file);

// Whether a path from the project root is, by its name, a test file of ShellSpec, shUnit2 or
// bashunit, or a part of one of those programs.
bool BelongsToOtherRunner(const std::filesystem::path& file);

// Whether a path from the project root leads through a directory of tests or of others' code.
bool IsAmongTestsOrDependencies(const std::filesystem::path& file);

// Whether a shell could run the first statement of `text`: an assignment, a definition, or a call
// to a builtin, a program or one of `functions`. This tells shell code of any name from most data.
bool StartsLikeShell(std::string_view text, const std::set<std::string>& functions);

// Returns the functions whose definitions start a line. No parser is used, so this works on .bats
// files too.
std::set<std::string> FunctionNames(std::string_view text);

}  // namespace whelk
