// Tests that the project's own scripts print their usage.
#include <filesystem>
#include <string>

#include <whelk/support/files.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;

// Each script is staged alone, so one that ignored --help would fail and could install nothing.
TEST(Scripts, PrintTheirOpeningCommentAsHelp) {
  int scripts = 0;
  for (const auto& entry : std::filesystem::directory_iterator(ProjectRoot() / "scripts")) {
    if (!entry.is_regular_file()) continue;
    ++scripts;
    const std::string name = "scripts/" + entry.path().filename().string();
    Sandbox box{Shell::kBash};
    box.Stage(name, ReadFile(entry.path()));
    for (const char* flag : {"-h", "--help"}) {
      EXPECT_THAT(box.Run(name, flag),
                  AllOf(Succeeded(), HasStderr(""), HasStdout(ContainsRegex("^[A-Z].*\\.\n")),
                        Not(HasStdout(ContainsRegex("(^|\n)(#|set -)")))))
          << name << ' ' << flag;
    }
  }
  EXPECT_GT(scripts, 0);
}

}  // namespace
}  // namespace whelk
