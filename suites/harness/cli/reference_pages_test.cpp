// Tests that the reference pages name the subcommands, flags and keys that whelk accepts.
#include <map>
#include <regex>
#include <set>

#include <whelk/support/text.hpp>

#include "../scratch_project.hpp"

namespace whelk {
namespace {

using FlagsBySubcommand = std::map<std::string, std::set<std::string>>;

// Returns the first group of each match.
std::set<std::string> CapturesOf(const std::string& pattern, const std::string& text) {
  const std::regex regex(pattern);
  std::set<std::string> captures;
  for (std::sregex_iterator at(text.begin(), text.end(), regex), end; at != end; ++at)
    captures.insert(at->str(1));
  return captures;
}

// A flag belongs to each subcommand that the heading above it names in backquotes.
FlagsBySubcommand DocumentedFlags() {
  FlagsBySubcommand flags;
  std::set<std::string> subcommands;
  for (const std::string& line : Lines(ReadFile(WHELK_SOURCE_DIR "/docs/command-line.md"))) {
    if (line.starts_with("## ")) subcommands = CapturesOf("`([a-z]+)`", line);
    for (const std::string& subcommand : subcommands)
      flags[subcommand].merge(CapturesOf("`(--[a-z-]+)", line));
  }
  return flags;
}

using ReferencePages = ScratchProject;

TEST_F(ReferencePages, NameTheSameFlagsAsTheHelp) {
  const std::set<std::string> subcommands =
      CapturesOf("\n  ([a-z]+)  ", Sh(R"("$WHELK" --help)").out);
  ASSERT_THAT(subcommands, testing::Contains("run"));
  FlagsBySubcommand documented = DocumentedFlags();
  EXPECT_THAT(documented, testing::Each(testing::Key(testing::AnyOfArray(subcommands))));

  for (const std::string& subcommand : subcommands) {
    EXPECT_THAT(documented, testing::Contains(testing::Key(subcommand)));
    std::set<std::string> flags = CapturesOf("\n +(?:-[a-zA-Z], *)?(--[a-z-]+)",
                                             Sh(R"("$WHELK" )" + subcommand + " --help").out);
    EXPECT_EQ(flags.erase("--help"), 1U) << subcommand;
    EXPECT_THAT(documented[subcommand], testing::ContainerEq(flags)) << subcommand;
  }
}

TEST_F(ReferencePages, ShowEachKeyOfTheProjectFile) {
  const std::string page = ReadFile(WHELK_SOURCE_DIR "/docs/settings.md");
  for (const auto& [table, args] :
       {std::pair<std::string, std::string>{"run", ""}, {"mutate", ""}, {"sweep", " -- true"}}) {
    const std::string heading = "[" + table + "]\n";
    Write("whelk.toml", heading + "unknown = 1\n");
    const std::string error = Sh(R"("$WHELK" )" + table + args).err;
    const std::size_t begin = page.find(heading);
    const std::size_t end = std::min(page.find("\n\n[", begin), page.find("```", begin));
    std::set<std::string> shown = CapturesOf("\n([a-z_]+) = ", page.substr(begin, end - begin));
    shown.merge(CapturesOf(R"(\[\[)" + table + R"(\.([a-z_]+))", page));

    EXPECT_THAT(CapturesOf(" ([a-z_]+)[,\n]", error), testing::ContainerEq(shown)) << error;
  }
}

}  // namespace
}  // namespace whelk
