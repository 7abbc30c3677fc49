#include <algorithm>
#include <fstream>
#include <set>

#include <whelk/process/command.hpp>
#include <whelk/suite/google_test_wrapper.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// Such a program has GoogleTest's flags, or the name of its shared library, among its strings.
bool IsGoogleTestProgram(const fs::path& file) {
  if (!IsCompiledProgram(file)) return false;
  std::ifstream stream(file, std::ios::binary);
  for (std::string text; std::getline(stream, text, '\0');) {
    if (Contains(text, "gtest_") || Contains(text, "libgtest") || Contains(text, "InitGoogleTest"))
      return true;
  }
  return false;
}

// Returns the files that the words of a script may name. A path that starts with an unknown
// expansion, as in "$(dirname "$0")/tests", is tried from the script's directory and from here.
std::set<fs::path> NamedFiles(std::string text, const fs::path& script) {
  std::erase_if(text, [](char byte) { return Contains("\"'{}", {&byte, 1}); });
  std::ranges::replace_if(
      text, [](char byte) { return Contains("\t\r\n`=;&|()", {&byte, 1}); }, ' ');
  const Environment environment = CurrentEnvironment();
  std::set<fs::path> files;
  for (std::string word : Split(text, ' ')) {
    if (word.starts_with('$')) {
      const std::size_t end =
          std::min(word.find('/', word.starts_with("$0%/") ? 4 : 0), word.size());
      word.replace(0, end, Lookup(environment, word.substr(1, end - 1)));
    }
    if (word.empty()) continue;
    const fs::path relative = fs::path(word).relative_path();
    files.insert({word, relative, script.parent_path() / relative});
    if (!Contains(word, "/")) files.insert(FindProgram(word).value_or(word));
  }
  return files;
}

}  // namespace

bool IsCompiledProgram(const fs::path& file) {
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable)) return false;
  std::string magic(4, '\0');
  std::ifstream stream(file, std::ios::binary);
  // A script that cannot be read cannot run either.
  return !stream || (stream.read(magic.data(), 4) && magic == "\177ELF");
}

bool WrapsGoogleTest(const fs::path& script) {
  static const Regex kArguments(R"(\$\{?[@*]|argv|ARGV)");
  static const Regex kGoogleTest("(^|[^A-Za-z])(gtest|GTEST|[Gg]oogle[Tt]est)");
  const std::string text = ReadExcerpt(script, std::size_t{1} << 16);
  if (Contains(text, kWrapperComment) || Contains(text, "--gtest_list_tests")) return true;
  if (!kArguments.Finds(text)) return false;
  return kGoogleTest.Finds(text) ||
         std::ranges::any_of(NamedFiles(text, script), IsGoogleTestProgram);
}

}  // namespace whelk
