#include <fmt/format.h>

#include <whelk/process/execute.hpp>
#include <whelk/project/tree_manifest.hpp>
#include <whelk/project/work_tree.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

Execution Git(const fs::path& root, std::vector<std::string> args) {
  constexpr std::size_t kLongestListing = std::size_t{1} << 30;
  args.insert(args.begin(), {RequireProgram("git", "install it"), "--no-optional-locks"});
  return Execute({.argv = std::move(args), .directory = root}, {.output_limit = kLongestListing});
}

PathSet ListWithGit(const fs::path& root, const std::vector<std::string>& args) {
  const Execution listing = Git(root, args);
  if (listing.status.code != 0) {
    throw Error(fmt::format("`git {}` failed in {}: {}", Join(args, " "), root.string(),
                            Trim(listing.err)));
  }
  PathSet files;
  for (const std::string& name : Split(listing.out, '\0')) {
    if (!name.empty()) files.insert(root / name);
  }
  return files;
}

PathSet UntrackedFiles(const fs::path& root) {
  return ListWithGit(root, {"ls-files", "-z", "--others", "--exclude-standard"});
}

}  // namespace

std::optional<fs::path> FindGitRoot(const fs::path& directory) {
  std::error_code unreadable;
  for (fs::path root = directory;; root = root.parent_path()) {
    if (fs::exists(root / ".git", unreadable)) return root;
    if (!root.has_relative_path()) return std::nullopt;
  }
}

PathSet TrackedFiles(const fs::path& root) try {
  return ListWithGit(root, {"ls-files", "-z"});
} catch (const Error&) {
  return {};
}

PathSet EditableFiles(const fs::path& root) {
  PathSet files;
  if (FindGitRoot(root) && FindProgram("git")) {
    files = TrackedFiles(root);
    files.merge(UntrackedFiles(root));
    return files;
  }
  std::error_code unreadable;
  fs::recursive_directory_iterator at(root, fs::directory_options::skip_permission_denied,
                                      unreadable);
  for (; at != fs::recursive_directory_iterator(); at.increment(unreadable)) {
    const std::string name = at->path().filename();
    const bool is_directory = at->is_directory(unreadable);
    if (name.starts_with('.') || name == "node_modules" || (is_directory && IsBuildTree(*at))) {
      at.disable_recursion_pending();
    } else if (!is_directory) {
      files.insert(*at);
    }
  }
  return files;
}

PathSet IgnoredDirectories(const fs::path& root) try {
  PathSet directories;
  if (!FindGitRoot(root)) return directories;
  for (const fs::path& path : ListWithGit(root, {"ls-files", "-z", "--others", "--ignored",
                                                 "--exclude-standard", "--directory"})) {
    // Git ends the name of a directory with a slash, and lists a parent before its contents.
    const bool nested = !directories.empty() && IsWithin(path, *directories.rbegin());
    if (!path.has_filename() && !nested) directories.insert(path.lexically_normal().parent_path());
  }
  return directories;
} catch (const Error&) {
  return {};
}

PathSet FilesChangedSince(const fs::path& root, const std::string& revision) {
  const Execution commit =
      Git(root, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  if (commit.status.code != 0) {
    throw Error(fmt::format(
        "`{}` is not a commit in the Git repository at {}; give a branch, a tag or a commit id{}",
        revision, root.string(), commit.err.empty() ? "" : "\n" + std::string(Trim(commit.err))));
  }
  PathSet files = ListWithGit(root, {"diff", "-z", "--name-only", "--no-renames", "--no-relative",
                                     std::string(Trim(commit.out)), "--"});
  files.merge(UntrackedFiles(root));
  return files;
}

}  // namespace whelk
