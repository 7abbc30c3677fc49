#include <whelk/sandbox/stubs/path_mirrors.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

std::string PathMirrors::Without(const std::string& tool, const std::string& path,
                                 const fs::path& directory) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> directories = Split(path, ':');
  for (std::string& searched : directories) {
    std::error_code unreadable;
    if (!fs::is_regular_file(directory / searched / tool, unreadable)) continue;
    const fs::path real = fs::canonical(directory / searched);
    fs::path& mirror = mirrors_[{real, fs::last_write_time(real), tool}];
    if (mirror.empty()) {
      mirror = directory_ / std::to_string(mirrors_.size());
      fs::create_directories(mirror);
      for (const fs::directory_entry& entry : fs::directory_iterator(real)) {
        const fs::path name = entry.path().filename();
        if (name != tool) fs::create_symlink(entry.path(), mirror / name);
      }
    }
    searched = mirror;
  }
  return Join(directories, ":");
}

}  // namespace whelk
