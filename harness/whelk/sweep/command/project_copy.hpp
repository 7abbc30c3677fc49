// The writable copy of the project in which a swept command runs.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <whelk/process/command.hpp>
#include <whelk/project/workspace.hpp>

namespace whelk {

// The copy of /a/project is PREFIX/a/project. PREFIX also has symlinks to the siblings of the
// project and of its parents, so that a path such as ../lib still leads to the same file.
// If $TMPDIR needs quotes, a project path in a check or in `sh -c` is not mapped into the copy.
class ProjectCopy {
 public:
  // Represents the original project, and changes no path.
  ProjectCopy() = default;
  ProjectCopy(std::filesystem::path original, std::filesystem::path prefix)
      : original_(std::move(original)), prefix_(std::move(prefix)) {}

  // Empty if there is no copy.
  const std::filesystem::path& prefix() const { return prefix_; }

  // Maps an absolute path inside the project into the copy. Any other path is returned unchanged.
  std::filesystem::path Locate(const std::filesystem::path& path) const;

  // Returns a command that runs in the copy's working directory. Project paths in its arguments and
  // variables are mapped into the copy.
  Command CommandFor(std::vector<std::string> argv) const;

  // Returns `text` with the project's paths in place of the copy's paths.
  std::string WithOriginalPaths(const std::string& text) const;

 private:
  std::string WithCopiedPaths(const std::string& text) const;

  std::filesystem::path original_;
  std::filesystem::path prefix_;
};

// Makes each copy when it is first needed. Different threads may use different copies.
class ProjectCopies {
 public:
  // `root` is absolute, free of symlinks, and holds the working directory.
  ProjectCopies(std::filesystem::path root, std::size_t count);

  // Why the project is not copied, if it is not.
  const std::optional<std::string>& why_none() const { return why_none_; }

  // The directories outside the project that the copies use: the objects of Git repositories.
  const std::vector<std::filesystem::path>& borrowed() const { return borrowed_; }

  // Returns the copy with this index, after undoing all changes that earlier runs made to it.
  // `overlay` has the files to replace, by their absolute paths in the project.
  ProjectCopy Restored(std::size_t index, const Overlay& overlay = {});

  // Returns the absolute paths of the project's files that were opened in a copy since Restored.
  std::vector<std::filesystem::path> OpenedFiles(std::size_t index);

 private:
  std::filesystem::path root_;
  std::optional<std::string> why_none_;
  TreeManifest manifest_;
  std::vector<std::filesystem::path> borrowed_;
  std::vector<std::unique_ptr<Workspace>> workspaces_;
};

}  // namespace whelk
