// The statements of an outline, the marker that runs before each, and the variables of a check.
#include <whelk/bats/parse/checked_variables.hpp>
#include <whelk/bats/parse/test_file.hpp>

#include "../bats_project.hpp"

namespace whelk::bats {
namespace {

using testing::ElementsAre;
using Marker = BatsProject;

TEST_F(Marker, RunsBeforeEachStatementAndKeepsTheStatusInEveryShell) {
  const TestFile file("t.bats", R"sh(f() {
  echo "status $?"
}
if false; then :; else
  f
fi
echo "$(echo inner)" &&
  true
)sh");
  for (const auto& [shell, dialect] :
       {std::pair("bash", Dialect::kBash), std::pair("dash", Dialect::kPosix)}) {
    Write("t.sh", "bats__keep() { return $1; }; mark() { echo \"$3: $4\"; return $1; }; " +
                      file.RenderHelper({.dialect = dialect, .marker = "mark"}));
    EXPECT_EQ(Sh(std::string(shell) + " -e t.sh").out, R"sh(4: if false; then :; else
4: false
5: f
2: echo "status $?"
status 1
7: echo "$(echo inner)" &&
inner
)sh") << shell;
  }
}

TEST(CheckedVariables, AreThoseThatTheShellExpands) {
  const auto names = [](const char* command) { return CheckedVariables(command, Dialect::kBash); };
  EXPECT_THAT(names(R"sh([ "$a${b:-$c}" = '$no' -a \$no = "it's $a $10$#" ])sh"),
              ElementsAre("a", "b", "c", "1", "#"));
  EXPECT_THAT(names(R"sh([ "$(sed '$d' "$file")" = "$((n + 0x1f))$RANDOM$$" ])sh"),
              ElementsAre("file", "n"));
  EXPECT_THAT(names("[[ ${#lines[@]} == ${lines[1]} && ${map[$(key)]} ]]"),
              ElementsAre("lines[*]", "lines[1]", "map[*]"));
  EXPECT_THAT(names("((count > limit))"), ElementsAre("count", "limit"));
  EXPECT_THAT(CheckedVariables(R"([ "${lines[0]}" = "$x" ])", Dialect::kPosix), ElementsAre("x"));
}

}  // namespace
}  // namespace whelk::bats
