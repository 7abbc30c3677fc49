#include <fnmatch.h>

#include <whelk/support/glob.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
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

// `globs` has one pattern for each level below `path`.
void AddMatches(const fs::path& path, std::span<const std::string> globs, GlobMode mode,
                std::set<fs::path>& matches) {
  const bool exhaustive = mode == GlobMode::kExhaustive;
  std::error_code error;
  if (globs.empty()) {
    if (exhaustive || fs::exists(path, error)) matches.insert(path.lexically_normal());
    return;
  }
  const std::string& glob = globs.front();
  if (!exhaustive && glob.find_first_of("*?[") == std::string::npos) {
    AddMatches(path / glob, globs.subspan(1), mode, matches);
    return;
  }
  if (glob == "**") AddMatches(path, globs.subspan(1), mode, matches);
  const bool must_read = exhaustive && fs::is_directory(path, error);
  for (const auto& entry :
       must_read ? fs::directory_iterator(path) : fs::directory_iterator(path, error)) {
    const std::string name = entry.path().filename();
    if (!exhaustive && name.starts_with('.') && !glob.starts_with('.')) continue;
    if (glob != "**") {
      if (glob == name || GlobMatches(glob, name))
        AddMatches(entry, globs.subspan(1), mode, matches);
    } else if (fs::is_directory(entry.symlink_status(error))) {
      AddMatches(entry, globs, mode, matches);
    }
  }
}

}  // namespace

std::set<fs::path> ExpandGlob(const fs::path& directory, std::string_view glob, GlobMode mode) {
  std::set<fs::path> matches;
  AddMatches(directory, Split(glob, '/'), mode, matches);
  return matches;
}

bool GlobMatches(std::string_view glob, std::string_view path) {
  while (glob.starts_with("./")) glob.remove_prefix(2);
  return NamesMatch(Split(glob, '/'), Split(path, '/'));
}

fs::path GlobDirectory(const fs::path& glob) {
  fs::path directory = glob.parent_path();
  while (directory.filename() == "**" || directory == ".") directory = directory.parent_path();
  return directory;
}

}  // namespace whelk
