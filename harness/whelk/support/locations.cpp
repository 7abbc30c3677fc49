#include <fmt/format.h>

#include <whelk/support/error.hpp>
#include <whelk/support/locations.hpp>

// Defined in a program that links an installed or fetched whelk: see helper_directory.cmake.
extern "C" [[gnu::weak]] const char* WhelkHelperFolder();

namespace whelk {
namespace fs = std::filesystem;

std::optional<fs::path> FindProject(const fs::path& start) {
  std::error_code unreadable;
  for (fs::path candidate = start;; candidate = candidate.parent_path()) {
    if (fs::is_regular_file(candidate / kProjectFile, unreadable)) return candidate;
    if (candidate == candidate.parent_path()) return std::nullopt;
  }
}

fs::path ProgramDirectory() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path HelperPath(std::string_view name) {
  static const fs::path kDirectory = [] {
    const fs::path beside = ProgramDirectory().parent_path() / "libexec/whelk";
    const fs::path candidate = WhelkHelperFolder != nullptr ? WhelkHelperFolder() : beside;
    if (std::error_code unreadable; fs::exists(candidate / "reaper", unreadable)) return candidate;
    throw Error(fmt::format("whelk's helper programs are missing from {}; build or install again",
                            candidate.string()));
  }();
  return kDirectory / name;
}

}  // namespace whelk
