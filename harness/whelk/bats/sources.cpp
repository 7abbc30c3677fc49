#include <algorithm>
#include <locale>

#include <fmt/format.h>

#include <whelk/bats/sources.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

// A symlink to a parent directory is followed only once.
void AddFiles(const fs::path& directory, const std::string& suffix, bool recursive,
              std::vector<fs::path> above, std::vector<fs::path>& files) {
  if (std::ranges::count(above, fs::canonical(directory)) > 0) return;
  above.push_back(fs::canonical(directory));
  for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
    const std::string name = entry.path().filename();
    std::error_code dangling;
    if (entry.is_directory(dangling)) {
      if (recursive) AddFiles(entry.path(), suffix, recursive, above, files);
    } else if (name.ends_with(suffix) &&
               (recursive ? entry.is_regular_file(dangling) : name[0] != '.')) {
      files.push_back(entry.path());
    }
  }
}

// Files are sorted as the user's shell sorts them, because some suites depend on that order.
std::locale UserLocale() {
  try {
    return std::locale("");
  } catch (const std::runtime_error&) {
    return std::locale::classic();
  }
}

}  // namespace

fs::path LogicalDirectory() {
  const fs::path named = Lookup(CurrentEnvironment(), "PWD");
  std::error_code gone;
  return named.is_absolute() && fs::equivalent(named, ".", gone) ? named : fs::current_path();
}

std::map<fs::path, std::set<std::size_t>> TakeLineNumbers(std::vector<std::string>& paths) {
  std::map<fs::path, std::set<std::size_t>> lines;
  std::vector<std::string> whole;
  std::vector<std::string> kept;
  const auto absolute = [](const std::string& path) {
    return (LogicalDirectory() / path).lexically_normal();
  };
  std::error_code unreadable;
  for (const std::string& path : paths) {
    const std::string file = path.substr(0, path.rfind(':'));
    const auto line = ParseNumber<std::size_t>(path.substr(path.rfind(':') + 1));
    if (!line || fs::exists(path, unreadable) || !fs::is_regular_file(file, unreadable)) {
      whole.push_back(kept.emplace_back(path));
      continue;
    }
    if (!lines.contains(absolute(file))) kept.push_back(file);
    lines[absolute(file)].insert(*line);
  }
  for (const std::string& path : whole) {
    if (lines.erase(absolute(path)) > 0)
      kept.erase(std::ranges::find(kept, absolute(path), absolute));
  }
  paths = std::move(kept);
  return lines;
}

Sources FindSources(std::span<const std::string> paths, bool recursive) {
  const std::string suffix = '.' + Lookup(CurrentEnvironment(), "BATS_FILE_EXTENSION", "bats");
  Sources sources;
  for (const std::string& given : paths) {
    if (given.empty()) {
      throw Error(fmt::format("Error: File path must not be empty! (Path number {})",
                              &given - paths.data() + 1));
    }
    fs::path path = (LogicalDirectory() / given).lexically_normal();
    if (!fs::exists(path) && fs::exists(given))
      path = fs::canonical(given);  // The path has `..` after a symlink.
    if (!fs::exists(path))
      throw Error(fmt::format("ERROR: Test file \"{}\" does not exist.", path.string()));

    const bool directory = fs::is_directory(path);
    const fs::path setup = (directory ? path : path.parent_path()) / kSetupSuiteFile;
    if (sources.setup_suite.empty() && fs::exists(setup)) sources.setup_suite = setup;

    std::vector<fs::path> files;
    if (directory) {
      AddFiles(path, suffix, recursive, {}, files);
      std::ranges::sort(files, UserLocale(), &fs::path::native);
    } else {
      files.push_back(path);
    }
    sources.files.insert(sources.files.end(), files.begin(), files.end());
  }
  return sources;
}

}  // namespace whelk::bats
