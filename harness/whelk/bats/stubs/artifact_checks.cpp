#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <whelk/bats/stubs/artifact_checks.hpp>
#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/glob.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

constexpr std::array<gnu::Option, 4> kContentOptions{{
    {"contains", '\0', gnu::Option::kRequired},
    {"lacks", '\0', gnu::Option::kRequired},
    {"matches", '\0', gnu::Option::kRequired},
    {"equals", '\0', gnu::Option::kRequired},
}};

gnu::CommandLine ParseCheck(std::span<const std::string> args, std::span<const gnu::Option> known) {
  gnu::CommandLine line = gnu::Parse(args, known, gnu::Order::kMixed);
  if (line.error) throw Error(*line.error);
  if (line.operands.size() != 1 || line.operands[0].empty())
    throw Error("give one path; quote a glob");
  return line;
}

// A glob, split at the last folder that exists as it is named, whatever characters that holds.
struct Search {
  fs::path top;
  fs::path glob;

  Search(const fs::path& directory, const std::string& pattern)
      : top((directory / pattern).lexically_normal()) {
    if (!top.has_filename()) top = top.parent_path();
    do {
      glob = glob.empty() ? top.filename() : top.filename() / glob;
      top = top.parent_path();
    } while (!fs::is_directory(top) && top.has_relative_path());
  }

  std::vector<fs::path> Find(const fs::path& pattern) const {
    const bool any_depth = Contains(pattern.native(), "**");
    const int deepest =
        any_depth ? 64 : static_cast<int>(std::ranges::count(pattern.native(), '/'));
    std::vector<fs::path> found;
    for (fs::recursive_directory_iterator at(top, fs::directory_options::follow_directory_symlink),
         end;
         at != end; ++at) {
      // As in the shell, `**` goes through no link.
      if (at.depth() >= deepest || (any_depth && at->is_symlink())) at.disable_recursion_pending();
      const fs::path name = at->path().lexically_relative(top);
      if (name == pattern || GlobMatches(pattern.native(), name.native()))
        found.push_back(at->path());
    }
    std::ranges::sort(found);
    return found;
  }
};

void CheckContent(const fs::path& file, const gnu::CommandLine& line) {
  const std::string text = ReadFile(file);
  for (const auto& [kind, wanted] : line.options) {
    std::string problem;
    if (kind == "contains" && !Contains(text, wanted)) problem = "does not contain";
    if (kind == "lacks" && Contains(text, wanted)) problem = "contains";
    if (kind == "lacks" && text.empty()) problem = "is empty, so it says nothing about";
    if (kind == "matches" && !Regex(wanted).Finds(text)) problem = "has no line that matches";
    if (kind == "equals" && text != wanted && text != wanted + '\n') problem = "does not equal";
    if (problem.empty()) continue;
    throw Error(fmt::format("{} {} {}\n{}", file.string(), problem, ShellQuote(wanted),
                            Indent(LastLines(text, 10), "  | ")));
  }
}

}  // namespace

void AssertArtifact(const fs::path& directory, std::span<const std::string> args) {
  const gnu::CommandLine line = ParseCheck(args, kContentOptions);
  const Search search(directory, line.operands[0]);
  std::vector<fs::path> found = search.Find(search.glob);
  std::erase_if(found, [&](const fs::path& path) {
    return line.options.empty() ? !fs::exists(path) : !fs::is_regular_file(path);
  });
  if (found.empty()) {
    std::string listing;
    for (const fs::path& path : search.Find("*")) listing += path.filename().string() + '\n';
    throw Error(fmt::format("no file matches {}; {} holds{}\n{}", line.operands[0],
                            search.top.string(), listing.empty() ? " nothing" : ":",
                            Indent(LastLines(listing, 20), "  ")));
  }
  if (line.options.empty()) return;
  for (const fs::path& file : found) CheckContent(file, line);
}

void RefuteArtifact(const fs::path& directory, std::span<const std::string> args) {
  const std::string glob = ParseCheck(args, {}).operands[0];
  const Search search(directory, glob);
  if (const auto found = search.Find(search.glob); !found.empty())
    throw Error(found.front().string() + " exists");
  const fs::path folder = GlobDirectory(search.glob);
  if (folder.empty() ? fs::is_empty(search.top) : search.Find(folder).empty()) {
    throw Error(fmt::format("there is nothing to look at: {} is {}", (search.top / folder).string(),
                            folder.empty() ? "empty" : "missing"));
  }
}

void RefuteEmptyDirectory(const fs::path& directory, std::span<const std::string> args) {
  const fs::path top = directory / ParseCheck(args, {}).operands[0];
  if (!fs::is_directory(top))
    throw Error("there is nothing to look at: " + top.string() + " is no folder");
  if (fs::is_empty(top)) throw Error(top.string() + " is empty");
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
    if (fs::is_directory(entry.symlink_status()) && fs::is_empty(entry))
      throw Error(entry.path().string() + " is empty");
  }
}

}  // namespace whelk::bats
