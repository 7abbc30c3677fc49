#include <fcntl.h>

#include <utility>

#include <whelk/project/workspace.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace fs = std::filesystem;

Workspace::Workspace(const TreeManifest& manifest, const fs::path& name)
    : manifest_(manifest),
      tree_(manifest, holder_.path() / (name.empty() ? "project" : name), &watch_),
      probe_directory_(root().native() + kProbeDirectorySuffix) {
  fs::create_directory(probe_directory_);
  tree_.Restore();
  watch_.TakeUse();
}

void Workspace::Prepare(const Overlay& overlay) {
  TakeUse();
  if (std::exchange(changed_, false)) {
    overwritten_.clear();
    tree_.Restore();
  }
  std::map<std::string, std::string_view> wanted;
  for (const auto& [file, content] : overlay) wanted[NameOfCopiedFile(file)] = content;
  for (auto& [name, file] : overwritten_) wanted.try_emplace(name, file.original);
  for (const auto& [name, content] : wanted) Overwrite(name, content);
  watch_.TakeUse();
}

TreeUse Workspace::TakeUse() {
  TreeUse use = watch_.TakeUse();
  changed_ = changed_ || use.changed || use.unknown;
  for (const std::string& name : tree_.hard_links()) {
    if (auto link = use.opened.extract(name)) use.opened[manifest_.at(name).data] += link.mapped();
  }
  return use;
}

std::string Workspace::NameOfCopiedFile(const fs::path& file) const {
  const std::string name = "./" + file.string();
  if (CopiedFile(manifest_, name) == nullptr) {
    throw Error("cannot mutate " + file.string() + ": it is not in the copy of the project");
  }
  return ContentName(manifest_, name);
}

void Workspace::Overwrite(const std::string& name, std::string_view content) {
  const std::string path = tree_.PathOf(name);
  const auto [file, first] = overwritten_.try_emplace(name);
  if (first) file->second.current = file->second.original = ReadFile(path);
  if (file->second.current == content) return;
  fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);
  // Truncating a file to nothing makes some file systems write it out at once.
  if (!WriteAll(OpenFile(path, O_WRONLY).get(), content)) throw SystemError("cannot write " + path);
  fs::resize_file(path, content.size());
  file->second.current = content;
  watch_.CountEveryOpen(path);
  tree_.SetAttributes(name);
  tree_.Invalidate(name);
}

}  // namespace whelk
