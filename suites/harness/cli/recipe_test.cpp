// Tests docs/recipes/shards-over-ssh.sh, with a fake ssh that runs commands on this machine.
#include "rotate_project.hpp"

namespace whelk {
namespace {

class Recipe : public RotateProject {
 protected:
  Recipe() {
    Write("whelk.toml", "[mutate]\nmutants = ['m.toml']\ntests = ['t.bats']\n");
    Write("lib.sh", "echo one two three\n");
    Write("t.bats", "@test t { sh lib.sh | grep 'one two'; }\n");
    std::string mutants;
    for (const std::string word : {"one", "two", "three"}) {
      mutants += "[[mutant]]\nname = '" + word + "'\nfile = 'lib.sh'\nfind = '" + word +
                 "'\nreplace = 'x'\nkilled_by = ['t']\n";
    }
    Write("m.toml", mutants);
    Write("../hosts", ":\nfar\n");
    // Like sshd, it sets SHELL. Without SHELL, GNU parallel runs nothing and reports success.
    Write("../ssh", R"sh(#!/bin/sh
echo "$1" >>"${0%/*}/dialled"; shift; [ "$1" != -- ] || shift
cd / && SHELL=/bin/sh exec sh -c "$*")sh");
    std::filesystem::permissions(root / "../ssh", std::filesystem::perms(0755));
    environment["PARALLEL_SSH"] = holder.path() / "ssh";
    environment["PATH"] = ProgramDirectory().string() + ':' + environment["PATH"];
    environment["RECIPE"] = WHELK_SOURCE_DIR "/docs/recipes/shards-over-ssh.sh";
  }
};

TEST_F(Recipe, ShardsOnSeveralHostsGiveTheWholeRun) {
  EXPECT_THAT(Sh(R"("$RECIPE" ../hosts 3 --json ../m.json)"), Exits(1, "2 killed, 1 survived"));
  EXPECT_THAT(ReadFile(root / "../dialled"), testing::HasSubstr("far"));
  Mutate("");
  EXPECT_EQ(Mutants("../m.json"), Mutants());
}

TEST_F(Recipe, AShardThatCannotRunSaysWhy) {
  Write("t.bats", "@test t { false; }\n");
  EXPECT_THAT(Sh(R"("$RECIPE" ../hosts 2)"), Exits(2, "fails with no mutant applied"));
}

}  // namespace
}  // namespace whelk
