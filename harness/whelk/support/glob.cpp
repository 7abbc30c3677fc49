#include <fnmatch.h>

#include <whelk/support/glob.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

bool NamesMatch(std::span<const std::string> globs, std::span<const std::string> names) {
  if (globs.empty()) return names.empty();
  if (globs.front() == "**") {
    return NamesMatch(globs.subspan(1), names) ||
           (!names.empty() && NamesMatch(globs, names.subspan(1)));
  }
  return !names.empty() && ::fnmatch(globs.front().c_str(), names.front().c_str(), 0) == 0 &&
         NamesMatch(globs.subspan(1), names.subspan(1));
}

}  // namespace

bool GlobMatches(std::string_view glob, std::string_view path) {
  while (glob.starts_with("./")) glob.remove_prefix(2);
  return NamesMatch(Split(glob, '/'), Split(path, '/'));
}

std::filesystem::path GlobDirectory(const std::filesystem::path& glob) {
  std::filesystem::path folder = glob.parent_path();
  while (folder.filename() == "**" || folder == ".") folder = folder.parent_path();
  return folder;
}

}  // namespace whelk
