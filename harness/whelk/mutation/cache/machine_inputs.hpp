// Fingerprints of what a test can depend on outside the project.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <whelk/process/command.hpp>

namespace whelk {

// A text that changes whenever a regular file is written. For a directory it only shows that the
// directory exists, and for anything else it is empty.
std::string FileVersion(const std::filesystem::path& file);

// A digest of what any test may depend on: the environment, the umask, the user, resource limits,
// whelk itself, the programs on PATH, and `trees`, which are files or whole directories. It ignores
// the files in `reports`. Returns nothing if there are too many files to examine.
std::optional<std::string> DigestOfMachine(const Environment& environment,
                                           std::set<std::filesystem::path> trees,
                                           const std::set<std::filesystem::path>& reports);

// The variables whose names occur in `content`.
Environment NamedVariables(std::string_view content, const Environment& environment);

// The versions of the files that a text names by an absolute path, or by a path that starts with
// one of `variables`.
std::string VersionsOfNamedFiles(std::string text, const Environment& variables);

}  // namespace whelk
