#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ranges>

#include <whelk/process/interrupt.hpp>
#include <whelk/project/workspace.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace fs = std::filesystem;

Workspace::Workspace(const TreeManifest& manifest, const fs::path& name)
    : manifest_(manifest),
      root_(holder_.path() / (name.empty() ? "project" : name)),
      probe_directory_(root_.native() + ".probes") {
  fs::create_directory(probe_directory_);
  for (const auto& [entry_name, entry] : manifest_) {
    if (entry.kind == TreeEntry::Kind::kHardLink) hard_links_.push_back(entry_name);
  }
  Restore();
  watch_.Take();
}

void Workspace::Prepare(const Overlay& overlay) {
  TakeUse();
  if (std::exchange(changed_, false)) Restore();
  std::map<std::string, std::string_view> wanted;
  for (const auto& [file, content] : overlay) wanted[NameOfCopiedFile(file)] = content;
  for (auto& [name, file] : overwritten_) wanted.try_emplace(name, file.original);
  for (const auto& [name, content] : wanted) Overwrite(name, content);
  watch_.Take();
}

TreeUse Workspace::TakeUse() {
  TreeUse use = watch_.Take();
  changed_ = changed_ || use.changed || use.unknown;
  for (const std::string& name : hard_links_) {
    if (auto link = use.opened.extract(name)) use.opened[manifest_.at(name).data] += link.mapped();
  }
  return use;
}

void Workspace::Restore() {
  // Parents are restored first, so no path below goes through a symlink that a test left.
  overwritten_.clear();
  std::set<std::string> unlocked;
  std::set<std::string> created;
  for (const auto& [name, entry] : manifest_) {
    const Stamp now = StampOf(name);
    const auto sealed = stamps_.find(name);
    const bool relink = entry.kind == TreeEntry::Kind::kHardLink && created.contains(entry.data);
    if (!relink && sealed != stamps_.end() && sealed->second == now) continue;
    ThrowIfInterrupted();
    const bool folder = entry.kind == TreeEntry::Kind::kDirectory;
    if (folder && S_ISDIR(now.mode)) {
      Unlock(name, unlocked);
      RemoveStrays(name);
      continue;
    }
    if (name != ".") Unlock(name.substr(0, name.rfind('/')), unlocked);
    if (now.mode != 0) RemoveTree(PathOf(name));
    Create(name, entry);
    if (folder) {
      Unlock(name, unlocked);
    } else {
      Seal(name);
      created.insert(name);
    }
  }
  for (const std::string& name : std::views::reverse(unlocked)) Seal(name);
  // Making a hard link changes the change time of the file under each of its names.
  for (const std::string& link : hard_links_) {
    for (const std::string& name : {link, manifest_.at(link).data}) stamps_[name] = StampOf(name);
  }
}

std::string Workspace::NameOfCopiedFile(const fs::path& file) const {
  std::string name = ContentName(manifest_, "./" + file.string());
  const auto entry = manifest_.find(name);
  if (entry == manifest_.end() || entry->second.kind != TreeEntry::Kind::kCopy) {
    throw Error("cannot mutate " + file.string() + ": it is not in the copy of the project");
  }
  return name;
}

void Workspace::Overwrite(const std::string& name, std::string_view content) {
  const std::string path = PathOf(name);
  const auto [file, first] = overwritten_.try_emplace(name);
  if (first) file->second.current = file->second.original = ReadFile(path);
  if (file->second.current == content) return;
  fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);
  // Truncating a file to nothing makes some file systems write it out at once.
  if (!WriteAll(OpenFile(path, O_WRONLY).get(), content)) throw SystemError("cannot write " + path);
  fs::resize_file(path, content.size());
  file->second.current = content;
  watch_.CountClosely(path);
  Seal(name);
  stamps_.erase(name);  // Restore must copy the file again.
}

Workspace::Stamp Workspace::StampOf(const std::string& name) const {
  const auto nanoseconds = [](const timespec& time) {
    return (time.tv_sec % 1'000'000'000 * 1'000'000'000) + time.tv_nsec;
  };
  struct stat status{};
  if (::lstat(PathOf(name).c_str(), &status) != 0) return {};
  return {status.st_mode, status.st_ino, status.st_size, nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

void Workspace::Unlock(const std::string& folder, std::set<std::string>& unlocked) const {
  if (unlocked.insert(folder).second) fs::permissions(PathOf(folder), fs::perms::owner_all);
}

void Workspace::RemoveStrays(const std::string& folder) const {
  for (const fs::directory_entry& child : fs::directory_iterator(PathOf(folder))) {
    if (manifest_.contains(folder + "/" + child.path().filename().string())) continue;
    if (!RemoveTree(child)) throw SystemError("cannot remove " + child.path().string());
  }
}

void Workspace::Create(const std::string& name, const TreeEntry& entry) const {
  const fs::path path = PathOf(name);
  std::error_code error;
  switch (entry.kind) {
    case TreeEntry::Kind::kDirectory:
      fs::create_directory(path, error);
      break;
    case TreeEntry::Kind::kCopy:
      fs::copy_file(entry.data, path, error);
      // An editor's swap file, say, which has gone since the tree was scanned.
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

void Workspace::Seal(const std::string& name) {
  const TreeEntry& entry = manifest_.at(name);
  const std::string path = PathOf(name);
  if (entry.kind == TreeEntry::Kind::kDirectory) watch_.Add(path, name);
  if (!S_ISLNK(StampOf(name).mode)) ::chmod(path.c_str(), entry.mode);
  const std::array times{entry.modified, entry.modified};
  ::utimensat(AT_FDCWD, path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
  stamps_[name] = StampOf(name);
}

}  // namespace whelk
