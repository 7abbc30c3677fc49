// Tests that the manual agrees with the project that it describes.
#include <locale>
#include <regex>

#include <whelk/sandbox/host_tools.hpp>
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

// Returns the first code block in `page` that contains `words`.
std::string Example(const std::string& page, const std::string& words) {
  const std::string text = ReadFile(ProjectRoot() / page);
  const std::size_t at = text.find(words);
  const std::size_t start = text.find('\n', text.rfind("```", at));
  return at == std::string::npos ? words + " is gone"
                                 : text.substr(start + 1, text.find("```", at) - start - 1);
}

TEST(Manual, ShowsOnlyExamplesThatAreRun) {
  const std::vector<std::array<std::string, 3>> rows{
      {"README.md", "TEST_P", "starter/fetch_test.cpp"},
      {"docs/writing-tests.md", "class Retry", "starter/fetch_test.cpp"},
      {"docs/sweep.md", "TEST_P", "starter/fetch_test.cpp"},
      {"docs/collectors.md", "RULE(TALOS", "../suites/collectors/talos_test.cpp"},
      {"docs/mocks.md", "Cluster cluster;", "../suites/harness/mocks/examples_test.cpp"},
      {"docs/mocks.md", "kind: NodeModel", "kubectl/cluster.yaml"},
      {"docs/rates.md", "const auto rates", "../suites/collectors/rates_test.cpp"},
      {"docs/private-root.md", "@test", "installer/test/install.bats"},
      {"docs/mocks.md", "@test", "../suites/collectors/collect.bats"},
      {"docs/bats.md", "the report has not changed", "bats/whelk/snapshot.bats"},
      {"docs/bats.md", "@test", "bats/whelk/stubs.bats"}};
  for (const auto& [page, words, file] : rows) {
    EXPECT_THAT(ReplaceAll(ReadFile(ProjectRoot() / "fixtures" / file), "  ", ""),
                HasSubstr(ReplaceAll(Example(page, words), "  ", "")))
        << page;
  }
}

TEST(Manual, ListsEachPageInTheReadme) {
  const std::string readme = ReadFile(ProjectRoot() / "README.md");
  const std::string table = readme.substr(readme.find("## Manual"));
  for (const fs::path& page : Pages()) {
    if (page.filename() == "README.md") continue;
    EXPECT_TRUE(Contains(table, "](docs/" + page.filename().string() + ")")) << page;
  }
}

TEST(Manual, ListsEachDefaultTool) {
  const std::string page = ReplaceAll(ReadFile(ProjectRoot() / "docs/writing-tests.md"), "\n", " ");
  ASSERT_FALSE(DefaultTools().empty());
  for (const auto& [tool, path] : DefaultTools())
    EXPECT_TRUE(Contains(page, ' ' + tool + ' ')) << tool;
}

// GitHub keeps a heading's letters, digits and hyphens, in lower case, with a hyphen for each
// space.
std::vector<std::string> AnchorsOf(const fs::path& page) {
  std::vector<std::string> anchors;
  for (const std::string& line : Lines(ReadFile(page))) {
    if (!line.starts_with('#')) continue;
    std::string& anchor = anchors.emplace_back("#");
    for (const char c : line.substr(line.find(' ') + 1)) {
      if (c == ' ' || c == '-') anchor += '-';
      if (std::isalnum(c, std::locale::classic()))
        anchor += std::tolower(c, std::locale::classic());
    }
  }
  return anchors;
}

TEST(Manual, LinksOnlyToFilesAndHeadingsThatExist) {
  const std::regex link(R"(\]\(([^):# ]*)(#[^) ]+)?\))");
  int links = 0;
  for (const fs::path& page : Pages()) {
    const std::string text = ReadFile(page);
    for (std::sregex_iterator at(text.begin(), text.end(), link), end; at != end; ++at, ++links) {
      const fs::path target = at->length(1) == 0 ? page : page.parent_path() / at->str(1);
      ASSERT_TRUE(fs::exists(target)) << page << ": " << at->str(1);
      if (at->length(2) == 0) continue;
      EXPECT_THAT(AnchorsOf(target), testing::Contains(at->str(2))) << page << ": " << target;
    }
  }
  EXPECT_GT(links, 0);
}

}  // namespace
}  // namespace whelk
