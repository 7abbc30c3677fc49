#include <unistd.h>

#include <algorithm>

#include <whelk/coverage/shell_files.hpp>
#include <whelk/process/command.hpp>
#include <whelk/process/shell_table.hpp>
#include <whelk/project/tree_manifest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/parse_check.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr const char* kBashWords =
    ". : [ [[ ! alias bind break builtin case cd command compgen complete continue declare echo "
    "enable eval exec exit export false for function getopts hash if let local mapfile popd printf "
    "pushd read readarray readonly return select set shift shopt source test time trap true type "
    "typeset ulimit umask unalias unset until wait while";

bool NamesTestsOrDependencies(const fs::path& name) {
  return IsOneOf(name.native(), "node_modules spec test test_helper tests vendor");
}

bool HoldsNoSources(const fs::path& directory) {
  const fs::path name = directory.filename();
  return name.native().starts_with('.') || NamesTestsOrDependencies(name) || IsBuildTree(directory);
}

std::string FirstStatement(std::string_view text) {
  for (const std::string& line : Lines(WithoutBom(text))) {
    const std::string_view code = Trim(line);
    if (!code.empty() && !code.starts_with('#')) return std::string(code);
  }
  return {};
}

}  // namespace

bool IsTestFile(const fs::path& file) {
  return file.extension() == ".bats" || file.filename() == "setup_suite.bash";
}

bool BelongsToOtherRunner(const fs::path& file) {
  static const Regex kTest(R"((^|/)(test_[^/]*|[^/]*[._-](test|spec)|spec_helper)\.(ba)?sh$)");
  static const Regex kRunner("(^|/)(bashunit|shellspec|shunit2)(/|$)");
  return kTest.Finds(file) || kRunner.Finds(file);
}

bool IsShellFile(const fs::path& file) {
  if (file.extension() == ".sh" || file.extension() == ".bash") return true;
  return ShellForShebang(Interpreter(ReadExcerpt(file, 512))) != nullptr;
}

bool IsAmongTestsOrDependencies(const fs::path& file) {
  const fs::path directory = file.parent_path();
  return std::any_of(directory.begin(), directory.end(), NamesTestsOrDependencies);
}

bool StartsLikeShell(std::string_view text, const std::set<std::string>& functions) {
  static const Regex kAssignmentOrDefinition(R"(^([A-Za-z_]\w*(\[.*\])?\+?=|[^ ()=]+\s*\(\s*\)))");
  static const Regex kGroupOrExpansion(R"(^(\(|\{(\s|$)|"?\$|\\|[0-9]?>))");
  // These are far more often JSON than shell code.
  static const Regex kJson(R"(^[[{]\s*([[{"]\s*)*[^"$]*"\s*:)");
  const std::string interpreter = Interpreter(text);
  if (std::ranges::count(text, '\0') > 0) return false;
  if (!interpreter.empty() && !interpreter.ends_with("sh") && !IsOneOf(interpreter, "bats false"))
    return false;
  if (kJson.Finds(ReplaceAll(text.substr(0, 200), "\n", " "))) return false;
  const std::string statement = FirstStatement(text);
  if (kAssignmentOrDefinition.Finds(statement) || kGroupOrExpansion.Finds(statement)) return true;
  const std::string word = statement.substr(0, statement.find_first_of(" \t;&|<>"));
  if (word.empty()) return false;
  if (Contains(word, "/")) return ::access(word.c_str(), X_OK) == 0 && !fs::is_directory(word);
  return IsOneOf(word, kBashWords) || word == "load" || word.starts_with("bats_") ||
         FindProgram(word) || functions.contains(word);
}

std::set<std::string> FunctionNames(std::string_view text) {
  constexpr std::string_view kKeyword = "function ";
  std::set<std::string> names;
  for (const std::string& line : Lines(text)) {
    std::string_view code = Trim(line);
    const bool has_keyword = code.starts_with(kKeyword);
    if (has_keyword) code = Trim(code.substr(kKeyword.size()));
    const std::string_view name = code.substr(0, code.find_first_of(" \t("));
    if (has_keyword || Trim(code.substr(name.size())).starts_with("()")) names.emplace(name);
  }
  return names;
}

std::vector<fs::path> FindShellFiles(const fs::path& directory) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator at(directory,
                                           fs::directory_options::skip_permission_denied);
       at != fs::recursive_directory_iterator(); ++at) {
    const fs::file_status status = at->symlink_status();
    if (fs::is_directory(status) && HoldsNoSources(*at)) at.disable_recursion_pending();
    if (fs::is_regular_file(status) && !IsTestFile(*at) && IsShellFile(*at)) files.push_back(*at);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace whelk
