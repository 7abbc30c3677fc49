// A writable copy of the project, which is restored between runs.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <whelk/project/tree_restorer.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

// The replacement content of some project files, by path from the project root.
using Overlay = std::map<std::filesystem::path, std::string>;

class Workspace {
 public:
  // Builds the copy in a temporary directory called `name`. `manifest` must outlive the workspace.
  Workspace(const TreeManifest& manifest, const std::filesystem::path& name);

  const std::filesystem::path& root() const { return tree_.root(); }

  const TreeManifest& manifest() const { return manifest_; }

  // An empty directory beside the copy, in which coverage probes record their hits.
  const std::filesystem::path& probe_directory() const { return probe_directory_; }

  // Makes the copy equal to the project, with the content of `overlay`. Every file keeps its mode
  // and modification time. This is almost free if the last test changed no file.
  void Prepare(const Overlay& overlay);

  // Returns what has been opened and changed since Prepare.
  TreeUse TakeUse();

 private:
  struct OverwrittenFile {
    std::string original;
    std::string current;
  };

  std::string NameOfCopiedFile(const std::filesystem::path& file) const;
  void Overwrite(const std::string& name, std::string_view content);

  const TreeManifest& manifest_;
  TempDir holder_;
  DirectoryWatch watch_;
  TreeRestorer tree_;
  std::filesystem::path probe_directory_;
  std::map<std::string, OverwrittenFile> overwritten_;
  bool changed_ = false;
};

}  // namespace whelk
