// Fingerprints of what a test can depend on outside the project. They do not depend on the
// project's own path, so a checkout at another path can use the same results.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/process/command.hpp>

namespace whelk {

class MachineInputs {
 public:
  explicit MachineInputs(std::filesystem::path root) : root_(std::move(root)) {}

  // A digest of what any test may depend on: the environment, the umask, the user, resource limits,
  // whelk itself, the programs on PATH, and `trees`, which are files or whole directories. It
  // ignores the files in `reports`. Returns nothing if there are too many files to examine.
  std::optional<std::string> DigestOfMachine(std::set<std::filesystem::path> trees,
                                             const std::set<std::filesystem::path>& reports) const;

  // Returns `text` with a placeholder instead of the project's path.
  std::string WithoutRoot(std::string_view text) const;

  // The mode, size and modification time of a regular file. Unlike its inode, those are the same on
  // machines that were made from one image. For a directory, the text only shows that it exists.
  std::string VersionOf(const std::filesystem::path& file) const;

  Environment VariablesNamedIn(std::string_view content) const;
  std::string DescribeVariable(const std::string& name, const std::string& value) const;

  // The versions of the outside files that a text names by an absolute path, or by a path that
  // starts with one of `variables`.
  std::string VersionsOfNamedFiles(std::string text, const Environment& variables) const;

  // The manifest names of the project's files and directories to which a variable points.
  std::vector<std::string> EntriesInVariables() const;

 private:
  std::string VersionOfNamedFile(const std::filesystem::path& file) const;

  std::filesystem::path root_;
  Environment environment_ = CurrentEnvironment();
};

}  // namespace whelk
