#include <algorithm>

#include <whelk/mutation/shell_files.hpp>
#include <whelk/project/tree_manifest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/parse_check.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

bool HoldsNoSources(const fs::path& folder) {
  const std::string name = folder.filename();
  return name.starts_with('.') ||
         IsOneOf(name, "node_modules spec test test_helper tests vendor") || IsBuildTree(folder);
}

bool IsShellFile(const fs::path& file) {
  if (file.extension() == ".bats" || file.filename() == "setup_suite.bash") return false;
  if (file.extension() == ".sh" || file.extension() == ".bash") return true;
  return IsOneOf(Interpreter(ReadExcerpt(file, 512)), "sh bash dash ash");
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
