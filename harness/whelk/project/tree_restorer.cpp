#include <fcntl.h>

#include <array>
#include <ranges>

#include <whelk/process/interrupt.hpp>
#include <whelk/project/tree_restorer.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace fs = std::filesystem;

TreeRestorer::TreeRestorer(const TreeManifest& manifest, fs::path root, DirectoryWatch* watch)
    : manifest_(manifest), root_(std::move(root)), watch_(watch) {
  for (const auto& [entry_name, entry] : manifest_) {
    if (entry.kind == TreeEntry::Kind::kHardLink) hard_links_.push_back(entry_name);
  }
}

void TreeRestorer::Restore() {
  // Parents are restored first, so no path below goes through a symlink that a test left.
  std::set<std::string> writable;
  std::set<std::string> created;
  for (const auto& [name, entry] : manifest_) {
    const Stamp now = StampOf(name);
    const auto recorded = stamps_.find(name);
    const bool relink = entry.kind == TreeEntry::Kind::kHardLink && created.contains(entry.data);
    if (!relink && recorded != stamps_.end() && recorded->second == now) continue;
    ThrowIfInterrupted();
    const bool directory = entry.kind == TreeEntry::Kind::kDirectory;
    if (directory && S_ISDIR(now.mode)) {
      MakeWritable(name, writable);
      RemoveUnlisted(name);
      continue;
    }
    if (name != ".") MakeWritable(name.substr(0, name.rfind('/')), writable);
    if (now.mode != 0) RemoveTree(PathOf(name));
    Create(name, entry);
    if (directory) {
      MakeWritable(name, writable);
    } else {
      SetAttributes(name);
      created.insert(name);
    }
  }
  for (const std::string& name : std::views::reverse(writable)) SetAttributes(name);
  // Making a hard link changes the change time of the file under each of its names.
  for (const std::string& link : hard_links_) {
    for (const std::string& name : {link, manifest_.at(link).data}) stamps_[name] = StampOf(name);
  }
}

TreeRestorer::Stamp TreeRestorer::StampOf(const std::string& name) const {
  const auto nanoseconds = [](const timespec& time) {
    return (time.tv_sec % 1'000'000'000 * 1'000'000'000) + time.tv_nsec;
  };
  struct stat status{};
  if (::lstat(PathOf(name).c_str(), &status) != 0) return {};
  return {status.st_mode, status.st_ino, status.st_size, nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

void TreeRestorer::MakeWritable(const std::string& directory,
                                std::set<std::string>& writable) const {
  if (writable.insert(directory).second) fs::permissions(PathOf(directory), fs::perms::owner_all);
}

void TreeRestorer::RemoveUnlisted(const std::string& directory) const {
  for (const fs::directory_entry& child : fs::directory_iterator(PathOf(directory))) {
    if (manifest_.contains(directory + "/" + child.path().filename().string())) continue;
    if (!RemoveTree(child)) throw SystemError("cannot remove " + child.path().string());
  }
}

void TreeRestorer::Create(const std::string& name, const TreeEntry& entry) const {
  const fs::path path = PathOf(name);
  std::error_code error;
  switch (entry.kind) {
    case TreeEntry::Kind::kDirectory:
      fs::create_directory(path, error);
      break;
    case TreeEntry::Kind::kCopy:
      fs::copy_file(entry.data, path, error);
      // A file such as an editor's swap file may have been deleted since the scan.
      if (error && !fs::exists(entry.data)) return;
      break;
    case TreeEntry::Kind::kHardLink:
      fs::create_hard_link(PathOf(entry.data), path, error);
      if (error && !fs::exists(PathOf(entry.data))) return;
      break;
    case TreeEntry::Kind::kText:
      WriteFile(path, entry.data);
      break;
    case TreeEntry::Kind::kLink:
      fs::create_symlink(entry.data, path, error);
      break;
    case TreeEntry::Kind::kLinkInside:
      fs::create_symlink(root_ / entry.data, path, error);
      break;
  }
  if (error) throw SystemError("cannot copy the project to " + path.string(), error.value());
}

void TreeRestorer::SetAttributes(const std::string& name) {
  const TreeEntry& entry = manifest_.at(name);
  const std::string path = PathOf(name);
  if (watch_ != nullptr && entry.kind == TreeEntry::Kind::kDirectory) watch_->Add(path, name);
  if (!S_ISLNK(StampOf(name).mode)) ::chmod(path.c_str(), entry.mode);
  const std::array times{entry.modified, entry.modified};
  ::utimensat(AT_FDCWD, path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
  stamps_[name] = StampOf(name);
}

}  // namespace whelk
