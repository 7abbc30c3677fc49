#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>

#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/bats/stubs/tool_lookup.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> ProgramsOnPath(const ToolLookup& lookup) {
  std::vector<fs::path> programs;
  for (const std::string& entry : Split(lookup.path, ':')) {
    fs::path program = lookup.directory / entry / lookup.tool;
    std::error_code unreadable;
    if (fs::is_regular_file(program, unreadable) && ::access(program.c_str(), X_OK) == 0)
      programs.push_back(std::move(program));
  }
  return programs;
}

bool IsShim(const fs::path& program) {
  std::error_code unreadable;
  return fs::equivalent(program, HelperPath("shim"), unreadable);
}

// A wrapper such as `git() { command git -C repo "$@"; }` hands its calls to the stub.
bool MayCallProgram(const ToolLookup& lookup) {
  const std::vector<std::string> lines = Lines(lookup.function);
  return std::any_of(lines.begin() + 1, lines.end(), [&](const std::string& line) {
    const std::vector<std::string> words = Split(ReplaceAll(Trim(line), ";", ""), ' ');
    return !IsOneOf(words.front(), "echo printf :") && std::ranges::count(words, lookup.tool) > 0;
  });
}

}  // namespace

void ToolLookup::AddDefinitionsFrom(const TestFile& file) {
  const Outline& outline = file.outline();
  for (const Outline::Statement& statement : outline.statements) {
    if (statement.function && outline.functions[*statement.function].name == tool)
      function += '\n' + file.text().substr(statement.begin, statement.end - statement.begin);
  }
}

std::optional<fs::path> ToolLookup::FindRealProgram() const {
  const std::vector<fs::path> programs = ProgramsOnPath(*this);
  const auto real = std::ranges::find_if_not(programs, IsShim);
  return real == programs.end() ? std::nullopt : std::optional(*real);
}

bool ToolLookup::LeadsToStub() const {
  const std::vector<fs::path> programs = ProgramsOnPath(*this);
  return !programs.empty() && IsShim(programs.front());
}

std::optional<std::string> ToolLookup::WhyStubIsBypassed() const {
  if (!function.empty() && !MayCallProgram(*this)) {
    return fmt::format(
        "calls of {0} cannot be seen: the shell function {0} runs in place of its stub. Declare "
        "the stub after the code that defines the function.",
        tool);
  }
  const std::vector<fs::path> programs = ProgramsOnPath(*this);
  if (programs.empty() || IsShim(programs.front())) return std::nullopt;
  return fmt::format(
      "calls of {} cannot be seen: PATH leads to {}, and not to its stub. Declare the stub after "
      "the code that sets PATH, and not in a subshell.",
      tool, programs.front().string());
}

bool ToolLookup::PathWasRestored(const fs::path& stub_directory) const {
  return Contains(path, (Root() / "bin").native()) && !Contains(path, stub_directory.native());
}

}  // namespace whelk::bats
