#include <algorithm>
#include <ranges>

#include <whelk/process/command.hpp>
#include <whelk/project/deferred_trees.hpp>
#include <whelk/project/work_tree.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// Copying a smaller tree costs less than repeating a run.
constexpr std::size_t kFewestDeferredEntries = 1000;
constexpr std::size_t kBytesSearched = std::size_t{64} << 20;

bool IsLarge(const fs::path& directory) {
  std::error_code unreadable;
  std::size_t entries = 0;
  fs::recursive_directory_iterator at(directory, fs::directory_options::skip_permission_denied,
                                      unreadable);
  for (; at != fs::recursive_directory_iterator(); at.increment(unreadable)) {
    if (++entries >= kFewestDeferredEntries) return true;
  }
  return false;
}

bool HasWholeName(std::string_view text, std::string_view name) {
  const auto continues_name = [&](std::size_t at) {
    return at < text.size() && IsWordCharacter(text[at]);
  };
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if (!continues_name(at - 1) && !continues_name(at + name.size())) return true;
  }
  return false;
}

}  // namespace

DeferredTrees::DeferredTrees(fs::path root, const fs::path& left_out,
                             std::span<const fs::path> needed)
    : root_(std::move(root)), left_out_{left_out} {
  const Environment environment = CurrentEnvironment();
  std::set<fs::path> skipped = left_out_;
  for (const fs::path& tree : IgnoredDirectories(root_)) {
    const auto is_inside = [&](const fs::path& path) { return IsWithin(path, tree); };
    const auto points_inside = [&](const auto& variable) {
      return Contains(variable.second, tree.native());
    };
    if (tree == root_ || std::ranges::any_of(needed, is_inside) ||
        std::ranges::any_of(environment, points_inside) || IsBuildTree(tree) || !IsLarge(tree)) {
      continue;
    }
    trees_["./" + tree.lexically_relative(root_).string()] = 0;
    skipped.insert(tree);
  }
  manifests_.push_back(ScanTree(root_, skipped));
}

const TreeManifest& DeferredTrees::manifest() const {
  const std::scoped_lock lock(mutex_);
  return manifests_.back();
}

bool DeferredTrees::Include(const TreeManifest& used, const TreeUse& use, std::string_view text,
                            bool failed) {
  const std::scoped_lock lock(mutex_);
  const auto may_need = [&](const std::string& tree) {
    const auto names_tree = [&](const std::string& name) {
      const auto entry = used.find(name);
      if (name == tree || name.starts_with(tree + '/')) return true;
      if (name.starts_with('/')) return IsNamedIn(tree, name);
      // Git reads the names of the ignored trees, but does not enter them.
      return entry != used.end() && entry->second.kind == TreeEntry::Kind::kCopy &&
             !name.ends_with("/.gitignore") && !Contains(name, "/.git/") &&
             IsNamedIn(tree, entry->second.data);
    };
    return failed || use.unknown || HasWholeName(text, BaseName(tree)) ||
           std::ranges::any_of(std::views::keys(use.opened), names_tree);
  };
  const auto position = std::ranges::find(manifests_, &used, [](auto& each) { return &each; });
  const auto generation = static_cast<std::size_t>(position - manifests_.begin());
  bool repeat = false;
  bool added = false;
  std::set<fs::path> skipped = left_out_;
  for (auto& [tree, lacking] : trees_) {
    const bool needed = (lacking == 0 || generation < lacking) && may_need(tree);
    repeat = repeat || needed;
    added = added || (needed && lacking == 0);
    if (needed && lacking == 0) lacking = manifests_.size();
    if (lacking == 0) skipped.insert(root_ / tree.substr(2));
  }
  if (!added) return repeat;
  // The earlier entries are kept, so that an edit since the first scan is still noticed.
  TreeManifest extended = manifests_.back();
  extended.merge(ScanTree(root_, skipped));
  manifests_.push_back(std::move(extended));
  return true;
}

bool DeferredTrees::IsNamedIn(const std::string& tree, const fs::path& file) {
  const auto [known, is_new] = named_in_.try_emplace({tree, file});
  if (is_new) known->second = HasWholeName(ReadExcerpt(file, kBytesSearched), BaseName(tree));
  return known->second;
}

}  // namespace whelk
