#include <whelk/process/confine/mount_view.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace fs = std::filesystem;

void MountView::Hide(const fs::path& directory, const fs::path& replacement) {
  const fs::path real = Resolve(directory);
  if (!real.empty()) mounts_.try_emplace(real, Mount{Kind::kHidden, replacement});
}

void MountView::Show(const fs::path& path) {
  const fs::path real = Resolve(path);
  if (real.empty()) return;
  Mount& mount = mounts_[real];
  if (mount.kind == Kind::kHidden) mount = {};
}

void MountView::ShowWritable(const fs::path& path) {
  const fs::path real = Resolve(path);
  if (real.empty()) throw SystemError("cannot confine a command to " + path.string(), ENOENT);
  mounts_[real] = {Kind::kWritable};
}

void MountView::ShowUnlessHidden(const fs::path& path) {
  const fs::path real = Resolve(path);
  if (!real.empty()) mounts_.try_emplace(real);
}

void MountView::Mask(const fs::path& socket) {
  std::error_code gone;
  const bool visible = mounts_.contains(socket) ? mounts_.at(socket).kind == Kind::kReadable
                                                : EnclosingKind(socket) == Kind::kReadable;
  if (visible && fs::is_socket(socket, gone)) mounts_[socket] = {Kind::kMasked};
}

bool MountView::Hides(const fs::path& directory) const {
  return mounts_.contains(directory) && mounts_.at(directory).kind == Kind::kHidden;
}

MountView::Kind MountView::EnclosingKind(fs::path path) const {
  bool shown = false;
  while (path.has_relative_path()) {
    path = path.parent_path();
    const auto found = mounts_.find(path);
    if (found == mounts_.end()) continue;
    // What is shown within a writable directory stays writable.
    if (found->second.kind == Kind::kWritable) return Kind::kWritable;
    if (found->second.kind == Kind::kHidden) return shown ? Kind::kReadable : Kind::kHidden;
    shown = true;
  }
  return Kind::kReadable;
}

bool MountView::ExistsInReplacement(const fs::path& path) const {
  fs::path hidden = path.parent_path();
  while (hidden.has_relative_path() && !Hides(hidden)) hidden = hidden.parent_path();
  if (!Hides(hidden) || mounts_.at(hidden).source.empty()) return false;
  std::error_code missing;
  return fs::exists(
      fs::symlink_status(mounts_.at(hidden).source / path.lexically_relative(hidden), missing));
}

fs::path MountView::Resolve(const fs::path& path) {
  std::error_code missing;
  // This also rejects a symlink loop, so the walk below ends.
  if (!fs::exists(path, missing)) return {};
  fs::path real = "/";
  for (const fs::path& name : path.relative_path()) {
    if (name.empty() || name == ".") continue;
    real = name == ".." ? real.parent_path() : real / name;
    const fs::path target = fs::read_symlink(real, missing);
    if (target.empty()) continue;
    links_.try_emplace(real, target);
    real = Resolve(real.parent_path() / target);
    if (real.empty()) break;
  }
  return real;
}

std::vector<std::string> MountView::Options() const {
  std::vector<std::string> options{"--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"};
  const auto add = [&](std::initializer_list<std::string> more) {
    options.insert(options.end(), more);
  };
  for (const auto& [path, mount] : mounts_) {
    switch (mount.kind) {
      case Kind::kHidden:
        mount.source.empty() ? add({"--tmpfs", path}) : add({"--bind", mount.source, path});
        break;
      case Kind::kReadable:
        if (EnclosingKind(path) == Kind::kHidden) add({"--ro-bind-try", path, path});
        break;
      case Kind::kWritable:
        add({"--bind", path, path});
        break;
      case Kind::kMasked:
        add({"--ro-bind", "/dev/null", path});
        break;
    }
  }
  for (const auto& [link, target] : links_) {
    // bubblewrap 0.8 fails if the link exists, even with the same target.
    if (EnclosingKind(link) == Kind::kHidden && !ExistsInReplacement(link))
      add({"--symlink", target, link});
  }
  return options;
}

}  // namespace whelk
