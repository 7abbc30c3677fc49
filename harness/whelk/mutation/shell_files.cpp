#include <fcntl.h>

#include <algorithm>
#include <array>

#include <whelk/mutation/blueprint.hpp>
#include <whelk/mutation/shell_files.hpp>
#include <whelk/support/fd.hpp>
#include <whelk/support/regex.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

bool HoldsNoSources(const fs::path& folder) {
  constexpr std::array<std::string_view, 6> kNames{"node_modules", "spec",  "test",
                                                   "test_helper",  "tests", "vendor"};
  const std::string name = folder.filename();
  return name.starts_with('.') || std::ranges::count(kNames, name) > 0 || IsBuildTree(folder);
}

bool IsShellFile(const fs::path& file) {
  if (file.extension() == ".bats" || file.filename() == "setup_suite.bash") return false;
  if (file.extension() == ".sh" || file.extension() == ".bash") return true;
  static const Regex kShebang("^#!.*[/ ](ba|da|a)?sh([[:space:]]|$)");
  std::string start(128, '\0');
  const Fd fd(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  return ::read(fd.get(), start.data(), start.size()) > 2 && start.starts_with("#!") &&
         kShebang.Finds(start.substr(0, start.find('\n')));
}

}  // namespace

std::vector<fs::path> FindShellFiles(const fs::path& folder) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied);
       at != fs::recursive_directory_iterator(); ++at) {
    const fs::file_status status = at->symlink_status();
    if (fs::is_directory(status) && HoldsNoSources(*at)) at.disable_recursion_pending();
    if (fs::is_regular_file(status) && IsShellFile(*at)) files.push_back(*at);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace whelk
