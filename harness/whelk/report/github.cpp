#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/report/github.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// GitHub recognises the old form, ##[NAME], anywhere in a line. Shell patterns such as ${x##[a-z]}
// are not changed.
std::string WithoutOldCommands(std::string text) {
  const auto letter = [](unsigned char each) { return std::isalpha(each) != 0; };
  for (auto at = text.find("##["); at != std::string::npos; at = text.find("##[", at + 1)) {
    if (std::ranges::count_if(text.substr(at + 3, 3), letter) == 3) {
      text.replace(at + 2, 1, "\\x5b");
    }
  }
  return text;
}

std::string CommandData(std::string_view text) {
  return ReplaceAll(ReplaceAll(WithoutOldCommands(Printable(text)), "%", "%25"), "\n", "%0A");
}

}  // namespace

bool InGithubActions() { return Lookup(CurrentEnvironment(), "GITHUB_ACTIONS") == "true"; }

std::string WorkspacePath(const std::filesystem::path& file, const std::filesystem::path& workspace,
                          const std::filesystem::path& root) {
  std::error_code missing;
  const std::filesystem::path path = (root / file).lexically_normal();
  for (const auto& base :
       {workspace.lexically_normal(), std::filesystem::canonical(workspace, missing), root}) {
    if (!base.empty() && IsWithin(path, base)) return path.lexically_relative(base);
  }
  return file;
}

std::string WorkflowCommand(std::string_view name,
                            const std::vector<std::pair<std::string, std::string>>& properties,
                            std::string_view message) {
  std::vector<std::string> pairs;
  pairs.reserve(properties.size());
  for (const auto& [key, value] : properties) {
    pairs.push_back(key + '=' + ReplaceAll(ReplaceAll(CommandData(value), ":", "%3A"), ",", "%2C"));
  }
  return fmt::format("::{} {}::{}\n", name, Join(pairs, ","), CommandData(message));
}

std::string WithoutWorkflowCommands(std::string_view printable) {
  std::vector<std::string> lines = Split(printable, '\n');
  for (std::string& line : lines) {
    // GitHub skips leading blanks, including non-ASCII ones.
    const auto start =
        std::ranges::find_if(line, [](unsigned char each) { return each > ' ' && each < 0x80; });
    if (std::string_view(start, line.end()).starts_with("::")) {
      line.replace(start, start + 1, "\\x3a");
    }
  }
  return WithoutOldCommands(Join(lines, "\n"));
}

}  // namespace whelk
