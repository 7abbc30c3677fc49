// Leaves large directories that Git ignores out of the copy of a project, until a test may need
// them.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>

#include <whelk/project/directory_watch.hpp>
#include <whelk/project/tree_manifest.hpp>

namespace whelk {

// A deferred tree is an empty directory in the manifest. Several threads may use one object at
// once.
class DeferredTrees {
 public:
  // Scans the project as ScanTree does. A tree that contains one of the `needed` paths, or that a
  // variable points into, is not deferred.
  DeferredTrees(std::filesystem::path root, const std::filesystem::path& left_out,
                std::span<const std::filesystem::path> needed);

  // The current manifest. It stays valid and unchanged, and a later one has all of its entries.
  const TreeManifest& manifest() const;

  // Adds the trees that a run with the manifest `used` may have needed: all of them if it failed,
  // and otherwise those that it opened or wrote in, or that its files or `text` name. Returns
  // whether the run must be repeated with the new manifest. `use` may also have absolute paths,
  // such as that of a test program.
  bool Include(const TreeManifest& used, const TreeUse& use, std::string_view text, bool failed);

 private:
  bool IsNamedIn(const std::string& tree, const std::filesystem::path& file);

  std::filesystem::path root_;
  std::set<std::filesystem::path> left_out_;
  mutable std::mutex mutex_;
  std::deque<TreeManifest> manifests_;
  // The number of manifests that lacked each tree, by its name. It is 0 while the tree is deferred.
  std::map<std::string, std::size_t> trees_;
  std::map<std::pair<std::string, std::filesystem::path>, bool> named_in_;
};

}  // namespace whelk
