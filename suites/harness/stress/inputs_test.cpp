// Inputs past their limits, and inputs as other systems save them.
#include <whelk/support/text.hpp>

#include "stress_project.hpp"

namespace whelk {
namespace {

class Inputs : public StressProject {
 protected:
  // The file is sparse, so it takes no disk space.
  Execution WithSize(const std::string& file, const std::string& size, const std::string& args) {
    return Sh("truncate -s " + size + ' ' + file + R"( && "$WHELK" )" + args);
  }

  static std::string Times(std::size_t count, std::string_view text) {
    return ReplaceAll(std::string(count, 'x'), "x", text);
  }
};
INSTANTIATE_TEST_SUITE_P(, Inputs, testing::Values("mutate"), NameOfSubcommand);

TEST_P(Inputs, OneThatIsTooLargeIsRefused) {
  EXPECT_THAT(WithSize("a.bats", "65M", "run a.bats"), Exits(1, "limit of 64 MiB"));
  EXPECT_THAT(WithSize("a.toml", "17M", "mutate --mutants a.toml"), Exits(2, "limit of 16 MiB"));
  EXPECT_THAT(WithSize("a.sh", "3M", "mutate --generate a.sh"), Exits(2, "limit of 2 MiB"));
  EXPECT_THAT(WithSize("a.diff", "1T", "mutate --in-diff a.diff"), Exits(2, "limit of 256 MiB"));
  EXPECT_THAT(Sh(R"("$WHELK" add x </dev/zero)"), Exits(2, "limit of 256 MiB"));
  EXPECT_THAT(WithSize("a.json", "1T", "merge a.json"), Exits(2, "limit of 1024 MiB"));
  EXPECT_THAT(WithSize("a.txt", "1T", "rates a.txt stat-1"), Exits(2, "a.txt"));
  EXPECT_THAT(WithSize("whelk.toml", "17M", "sweep -- true"), Exits(2, "limit of 16 MiB"));
}

TEST_P(Inputs, OneThatIsNestedTooDeeplyIsRefused) {
  const std::vector<std::array<std::string, 3>> rows{
      {"a = " + Times(100'000, "["), "mutate --mutants deep", "nested value depth of 256"},
      {"[" + Times(100'000, "a.") + "a]", "mutate --mutants deep",
       "deep:1: the limit is 1000 dots"},
      {Times(400, "( ") + "a" + Times(400, " )"), "mutate --generate deep", "limit of 1000 levels"},
      {Times(1500, "a && ") + "a", "mutate --generate deep", "limit of 1000 levels"},
      {Times(100'000, "["), "merge deep", "nested more than 100 levels deep"},
      {Times(100'000, "{\"a\":"), "rates deep stat-1", "100"}};
  for (const auto& [text, args, refusal] : rows) {
    Write("deep", text + '\n');
    EXPECT_THAT(Sh(R"("$WHELK" )" + args), Exits(2, refusal)) << args;
  }
}

TEST_P(Inputs, CrlfAndAByteOrderMarkChangeNoVerdict) {
  const std::map<std::string, std::string> files{
      {"whelk.toml", ReadFile(root / "whelk.toml")},
      {"lib.sh", "echo one #\necho two #\n"},
      {"test/greet.bats", "@test greets {\n[ \"$(sh lib.sh | xargs)\" = 'one two' ]\n}\n"},
      {"m.toml",
       "[[mutant]]\nname = 'join'\nfile = 'lib.sh'\nfind = '''\none #\necho two'''\n"
       "replace = '''\ntwo #\necho one'''\nkilled_by = ['greets']\n"}};
  for (const auto& [saved, unused] : files) {
    for (const auto& [name, text] : files) {
      const std::string mark = name == "lib.sh" ? "" : "\xef\xbb\xbf";
      Write(name, name == saved ? mark + ReplaceAll(text, "\n", "\r\n") : text);
    }
    EXPECT_THAT(Sh(Line()), Exits(0, "1 killed")) << saved;
  }
}

}  // namespace
}  // namespace whelk
