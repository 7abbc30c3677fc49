#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include <whelk/process/interrupt.hpp>
#include <whelk/suite/suite.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/command/project_copy.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMostCopiedFiles = 50'000;
constexpr std::uintmax_t kMostCopiedBytes = std::uintmax_t{512} << 20;

// Stops at the first limit that is exceeded, so that a huge directory is never read in full.
std::optional<std::string> WhyTooLarge(const fs::path& root, std::size_t copies) {
  if (!root.has_relative_path()) return "it is the whole file system";
  std::error_code error;
  const std::uintmax_t room = fs::space(TempRoot(), error).available / 2 / copies;
  const fs::path temp = fs::weakly_canonical(fs::absolute(TempRoot()), error);
  std::size_t files = 0;
  std::uintmax_t bytes = 0;
  fs::recursive_directory_iterator at(root, fs::directory_options::skip_permission_denied, error);
  for (; at != fs::recursive_directory_iterator(); at.increment(error)) {
    ThrowIfInterrupted();
    const fs::path& path = at->path();
    const fs::file_status status = at->symlink_status(error);
    if (fs::is_regular_file(status)) {
      if (const std::uintmax_t size = at->file_size(error); !error) bytes += size;
    } else if (fs::is_directory(status)) {
      const bool git_objects = path.filename() == "objects" && Contains(path.native(), "/.git/");
      if (git_objects || path == temp || IsBuildTree(path)) at.disable_recursion_pending();
    }
    if (++files > kMostCopiedFiles) return fmt::format("it has over {} files", kMostCopiedFiles);
    if (bytes > kMostCopiedBytes)
      return fmt::format("it holds over {} MiB", kMostCopiedBytes >> 20);
    if (bytes > room) return "TMPDIR has no room for a copy for each job";
  }
  return std::nullopt;
}

// Moves the project's entries to the project's own absolute path, and adds symlinks to the siblings
// of the project and of its parents.
TreeManifest WithSiblingLinks(const TreeManifest& project, const fs::path& root) {
  using Kind = TreeEntry::Kind;
  TreeManifest all;
  for (fs::path above = root; above.has_relative_path();) {
    above = above.parent_path();
    std::error_code unreadable;
    for (fs::directory_iterator at(above, unreadable); at != fs::directory_iterator();
         at.increment(unreadable)) {
      all.try_emplace('.' + at->path().native(),
                      TreeEntry{.kind = Kind::kLink, .data = at->path()});
    }
    all[above.has_relative_path() ? '.' + above.native() : "."] = {};
  }
  const auto moved = [&](const std::string& name) { return '.' + root.native() + name.substr(1); };
  for (const auto& [name, original] : project) {
    TreeEntry& entry = all[moved(name)] = original;
    if (entry.kind == Kind::kHardLink) entry.data = moved(entry.data);
    if (entry.kind == Kind::kLinkInside) entry.data = root.relative_path() / entry.data;
  }
  return all;
}

// Whether `path` occurs at offset `at` as a whole path or the start of one, not inside a word.
bool HasPathAt(std::string_view text, std::size_t at, const std::string& path) {
  constexpr std::string_view kSeparators = " \t\n'\"`=;<>|&()";
  if (at > 0 && !Contains(kSeparators, text.substr(at - 1, 1))) return false;
  if (!text.substr(at).starts_with(path)) return false;
  const std::string_view next = text.substr(at + path.size(), 1);
  return next.empty() || next == "/" || Contains(kSeparators, next);
}

}  // namespace

fs::path ProjectCopy::Locate(const fs::path& path) const {
  if (prefix_.empty()) return path;
  // The last component is not resolved, since a program may depend on the name that it is called
  // by.
  std::error_code unresolved;
  const fs::path real = fs::weakly_canonical(path.parent_path(), unresolved) / path.filename();
  return IsWithin(real, original_) ? prefix_ / real.relative_path() : path;
}

std::string ProjectCopy::WithCopiedPaths(const std::string& text) const {
  // The user's shell may know the working directory by a path through a symlink.
  const std::string logical = Lookup(CurrentEnvironment(), "PWD");
  std::error_code gone;
  const bool has_logical = logical.starts_with('/') && fs::equivalent(logical, ".", gone);
  std::string changed;
  for (std::size_t at = 0; at < text.size();) {
    if (has_logical && HasPathAt(text, at, logical)) {
      changed += Locate(fs::current_path());
      at += logical.size();
    } else if (HasPathAt(text, at, original_)) {
      changed += Locate(original_);
      at += original_.native().size();
    } else {
      changed += text[at++];
    }
  }
  return changed;
}

Command ProjectCopy::CommandFor(std::vector<std::string> argv) const {
  Command command{.argv = std::move(argv), .directory = Locate(fs::current_path())};
  command.environment[kReadOnlySnapshotsVariable] = "1";
  if (prefix_.empty()) return command;
  // A prefix that needs quotes cannot be put into the code of `sh -c`.
  const bool plain = ShellQuote(prefix_.native()) == prefix_.native();
  bool is_code = false;
  for (std::string& word : command.argv) {
    if (plain || !is_code) {
      const std::string copied = WithCopiedPaths(word);
      // A whole path may also reach the project through a symlink.
      word = copied == word && word.starts_with('/') ? Locate(word).native() : copied;
    }
    is_code = word.starts_with('-') && !word.starts_with("--") && word.ends_with('c');
  }
  RedirectTo(Locate(original_), original_, command.environment);
  command.environment["PWD"] = command.directory;
  return command;
}

std::string ProjectCopy::WithOriginalPaths(const std::string& text) const {
  return prefix_.empty() ? text : ReplaceAll(text, prefix_.native(), "");
}

ProjectCopies::ProjectCopies(fs::path root, std::size_t count)
    : root_(std::move(root)), why_none_(WhyTooLarge(root_, count)), workspaces_(count) {
  if (why_none_) return;
  manifest_ = WithSiblingLinks(ScanTree(root_), root_);
  borrowed_ = BorrowedObjects(manifest_);
  const auto directory = manifest_.find('.' + fs::current_path().native());
  if (directory == manifest_.end() || directory->second.kind != TreeEntry::Kind::kDirectory) {
    why_none_ = "the working directory is in its build tree or its TMPDIR, which no copy includes";
  }
}

ProjectCopy ProjectCopies::Restored(std::size_t index, const Overlay& overlay) {
  if (why_none_) return {};
  std::unique_ptr<Workspace>& workspace = workspaces_.at(index);
  if (!workspace) workspace = std::make_unique<Workspace>(manifest_, "copy");
  Overlay in_copy;
  for (const auto& [file, content] : overlay) in_copy[file.relative_path()] = content;
  workspace->Prepare(in_copy);
  return {root_, workspace->root()};
}

std::vector<fs::path> ProjectCopies::OpenedFiles(std::size_t index) {
  std::vector<fs::path> files;
  if (why_none_) return files;
  for (const auto& [name, count] : workspaces_.at(index)->TakeUse().opened) {
    const auto entry = manifest_.find(name);
    if (entry != manifest_.end() && entry->second.kind == TreeEntry::Kind::kCopy)
      files.emplace_back(name.substr(1));
  }
  return files;
}

}  // namespace whelk
