#include <whelk/process/confine/shared_libraries.hpp>
#include <whelk/process/execute.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

std::vector<std::filesystem::path> LibrariesOf(const std::filesystem::path& program) {
  const auto ldd = FindProgram("ldd");
  if (!ldd) return {};
  std::vector<std::filesystem::path> libraries;
  // Each line is "NAME => PATH (ADDRESS)", or "PATH (ADDRESS)" for the loader itself.
  for (const std::string& line : Lines(Execute({.argv = {*ldd, program}}).out)) {
    const std::size_t begin = line.find('/');
    const std::size_t end = line.rfind(" (0x");
    if (end != std::string::npos && begin < end)
      libraries.emplace_back(line.substr(begin, end - begin));
  }
  return libraries;
}

}  // namespace whelk
