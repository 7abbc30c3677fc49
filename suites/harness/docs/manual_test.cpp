// Holds the manual to the project that it describes.
#include <regex>

#include <whelk/sandbox/host.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::vector<fs::path> Pages() {
  std::vector<fs::path> pages{ProjectRoot() / "README.md"};
  for (const auto& entry : fs::directory_iterator(ProjectRoot() / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

TEST(Manual, ShowsTheTestThatIsCompiled) {
  const std::string page = ReadFile(ProjectRoot() / "docs/writing-tests.md");
  const std::size_t start = page.find("class Retry");
  const std::string example = page.substr(start, page.find("```", start) - start);
  EXPECT_THAT(ReadFile(ProjectRoot() / "fixtures/starter/fetch_test.cpp"), HasSubstr(example));
}

TEST(Manual, ShowsTheBatsTestThatIsRun) {
  const std::string page = ReadFile(ProjectRoot() / "docs/bats.md");
  const std::size_t start = page.find("@test");
  EXPECT_THAT(ReadFile(ProjectRoot() / "fixtures/bats/whelk/stubs.bats"),
              HasSubstr(page.substr(start, page.find("```", start) - start)));
}

TEST(Manual, ListsEachDefaultTool) {
  const std::string page = ReplaceAll(ReadFile(ProjectRoot() / "docs/writing-tests.md"), "\n", " ");
  ASSERT_FALSE(DefaultTools().empty());
  for (const auto& [tool, path] : DefaultTools())
    EXPECT_TRUE(Contains(page, ' ' + tool + ' ')) << tool;
}

TEST(Manual, LinksOnlyToFilesThatExist) {
  const std::regex link(R"(\]\(([^):# ]+)[#)])");
  int links = 0;
  for (const fs::path& page : Pages()) {
    const std::string text = ReadFile(page);
    for (std::sregex_iterator at(text.begin(), text.end(), link), end; at != end; ++at, ++links) {
      EXPECT_TRUE(fs::exists(page.parent_path() / at->str(1))) << page << ": " << at->str(1);
    }
  }
  EXPECT_GT(links, 0);
}

}  // namespace
}  // namespace whelk
