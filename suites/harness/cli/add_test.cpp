#include <fmt/format.h>

#include "../scratch_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// A repository in which a test checks the guard of `greet`, and no test checks the guard of `part`.
class Add : public ScratchProject {
 protected:
  Add() {
    std::erase_if(environment, [](const auto& each) { return each.first.starts_with("GIT_"); });
    environment["GIT_CONFIG_GLOBAL"] = environment["GIT_CONFIG_SYSTEM"] = "/dev/null";
    Write("greet.sh", ReadFile(WHELK_SOURCE_DIR "/fixtures/greeter/greet.sh"));
    Write("t/greet.bats",
          "setup() { . ./greet.sh; }\n"
          "@test 'refuses nobody' { run greet ''; [ $status = 2 ]; }\n"
          "@test 'says hello' { [ \"$(greet ann)\" = 'hello ann' ]; }\n");
    Write("whelk.toml", "[mutate]\nmutants = ['t/*.toml']\ntests = ['t']\n");
    Sh("git init -q; git add .");
  }

  // Edits greet.sh with sed, and pipes the diff in.
  Execution Break(const std::string& edit, const std::string& words) const {
    return Sh(fmt::format(R"(sed -i '{}' greet.sh; git diff | "$WHELK" add {})", edit, words));
  }

  Execution MendAndMutate(const std::string& words = "") const {
    return Sh(R"(git checkout -q greet.sh; "$WHELK" mutate )" + words);
  }

  static std::string Entry(const std::string& name, const std::string& file) {
    return fmt::format(
        "[[mutant]]\nname = '{}'\nfile = '{}'\nfind = 'hello'\nreplace = 'hi'\n"
        "killed_by = ['says hello']\n",
        name, file);
  }
};

TEST_F(Add, WritesAMutantThatIsThenKilled) {
  EXPECT_THAT(Break("4s/return 2/:/", "m"), Exits(0, "greet.sh is still broken"));
  EXPECT_EQ(ReadFile(root / "t/greet.toml"), R"([[mutant]]
name = "m"
file = "greet.sh"
function = "greet"
find = '''[ -n "$1" ] || return 2'''
replace = '''[ -n "$1" ] || :'''
killed_by = ["refuses nobody"]
)");
  EXPECT_THAT(ReadFile(root / "greet.sh"), HasSubstr("|| :\n"));
  EXPECT_THAT(MendAndMutate(), Exits(0, "1 killed"));
}

TEST_F(Add, TriesOnlyTheTestsThatItIsTold) {
  EXPECT_THAT(Break("4s/return 2/:/", "m --killed-by 'says hell'"),
              Exits(2, "did you mean `says hello`"));
  EXPECT_THAT(Break("", "m --killed-by 'says hello' --to other"),
              Exits(1, "No test kills it among those of --killed-by."));
  EXPECT_THAT(Break("", "m --killed-by 'refuses nobody'"), Exits(0, R"(["refuses nobody"])"));
  EXPECT_THAT(Sh(R"("$WHELK" mutate)"), Exits(1, "undo the break"));
}

TEST_F(Add, AcceptsAnUndoneBreakFromAnyDirectory) {
  EXPECT_THAT(Sh(R"(sed -i 4d greet.sh; git diff >../d; git checkout -q .; cd t
                    "$WHELK" add m <../../d)")
                  .out,
              AllOf(StartsWith("Added to greet.toml:"), Not(HasSubstr("still broken"))));
  EXPECT_THAT(MendAndMutate(), Exits(0, "1 killed"));
}

TEST_F(Add, KeepsAMutantThatNoTestKills) {
  EXPECT_THAT(Break("9d", "m"), Exits(1, "No test kills it"));
  EXPECT_THAT(MendAndMutate(), Exits(1, "`killed_by` names no test yet"));
}

TEST_F(Add, AddsNothingIfTheKillerMayBeAmongTestsThatAlreadyFail) {
  Write("t/odd.bats", "@test 'fails' { false; }\n");
  EXPECT_THAT(Break("9d", "m"), Exits(3, "without the mutant:\n  t/odd.bats::fails\n"));
  EXPECT_FALSE(std::filesystem::exists(root / "t/greet.toml"));
  EXPECT_THAT(Break("4d", "m"), Exits(0, R"(killed_by = ["refuses nobody"])"));
}

TEST_F(Add, NamesFiveKillersAndListsTheRest) {
  Sh(R"(for n in 1 2 3 4 5; do echo "@test t$n { grep hello greet.sh; }"; done >t/a.bats)");
  EXPECT_THAT(Break("s/hello/hi/", "m"),
              Exits(0, "\"t4\", \"t5\"]\n\nThese tests kill it too:\n  says hello\n"));
}

TEST_F(Add, KeepsEveryByteOfTheMutantsFileAndIgnoresItsChanges) {
  const std::string before = "\xef\xbb\xbf# mine\r\n# and no line end";
  Write("t/all.toml", before);
  Sh("git add .");
  EXPECT_THAT(Break("4d", "one"), Exits(0, "Added to t/all.toml"));
  EXPECT_THAT(MendAndMutate(), Exits(0, "1 killed"));
  EXPECT_THAT(Break("s/hello/hi/", "two"), Exits(0, "Added to t/all.toml"));
  EXPECT_THAT(ReadFile(root / "t/all.toml"), StartsWith(before + "\r\n\r\n[[mutant]]\r\n"));
  EXPECT_THAT(MendAndMutate(), Exits(0, "2 killed"));
}

TEST_F(Add, ChoosesTheFileThatHasMutantsOfTheSource) {
  Write("t/a.toml", Entry("a", "other.sh"));
  Write("t/b.toml", Entry("b", "greet.sh"));
  EXPECT_THAT(Break("4d", "m"), Exits(0, "Added to t/b.toml"));
  EXPECT_THAT(Break("", "n --to new/c.toml"), Exits(0, "mutate --only n --mutants new/c.toml\n"));
}

TEST_F(Add, NeedsNoWhelkToml) {
  Sh("git rm -qf whelk.toml");
  EXPECT_THAT(Break("4d", "m t"), Exits(0, "mutate --only m --mutants greet.mutants.toml t\n"));
  EXPECT_THAT(MendAndMutate("--mutants greet.mutants.toml t"), Exits(0, "1 killed"));
}

TEST_F(Add, RefusesABadMutantsFileBeforeItLooksForTests) {
  for (const auto& [content, error] : std::vector<std::pair<std::string, std::string>>{
           {Entry("m", "greet.sh"), "t/a.toml:1: there is already a mutant called `m`"},
           {"[[mutant\n", "t/a.toml:1: not valid TOML"},
           {"mutant = [{name='a', file='f', find='x', replace='', killed_by=['t']}]",
            "cannot add a [[mutant]] table to t/a.toml"}}) {
    Write("t/a.toml", content);
    EXPECT_THAT(Break("4s/2/3/", "m no-such-tests"), Exits(2, error));
    EXPECT_EQ(ReadFile(root / "t/a.toml"), content);
  }
}

TEST_F(Add, RefusesWhatIsNotOneBreak) {
  EXPECT_THAT(Break("", "m"), Exits(2, "the diff on standard input is empty"));
  EXPECT_THAT(Break("", "' '"), Exits(2, "NAME: is empty"));
  EXPECT_THAT(Sh(R"(git diff --cached greet.sh | "$WHELK" add m)"), Exits(2, "creates greet.sh"));
  EXPECT_THAT(Sh(R"(chmod +x greet.sh; git diff | "$WHELK" add m)"), Exits(2, "changes no line"));
  Sh("echo >>t/greet.bats");
  EXPECT_THAT(Break("4d", "m"), Exits(2, "changes 2 files (greet.sh, t/greet.bats)"));
}

TEST_F(Add, PromotesAGeneratedMutant) {
  EXPECT_THAT(Sh(R"sh(id=$("$WHELK" mutate --generate greet.sh --list | grep -o '^greet.sh:[^ ]*')
                      "$WHELK" add m --unconfined --from "$(echo "$id" | head -n 1)")sh"),
              Exits(0, "function = \"greet\""));
  EXPECT_THAT(MendAndMutate(), Exits(0, "1 killed"));
  EXPECT_THAT(Sh(R"("$WHELK" add n --from nonsense)"), Exits(2, "is not the id of a generated"));
}

TEST_F(Add, SaysThatTheBreakMakesATestHang) {
  Write("whelk.toml", "[mutate]\nmutants = ['t/*.toml']\ntests = ['t']\nmin_timeout = 1\n");
  EXPECT_THAT(Break("s/return 2/sleep 600/", "slow"), Exits(1, "time out with the mutant"));
}

}  // namespace
}  // namespace whelk
