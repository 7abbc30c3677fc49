// Tests how named mutants select .bats tests, and which names are allowed.
#include "rotate_project.hpp"

namespace whelk {
namespace {

class Named : public RotateProject {
 protected:
  Named() {
    Write("whelk.toml", "[mutate]\nmutants = ['m.toml']\ngenerate = ['own.sh']\ntests = ['t']\n");
    Write("own.sh", "echo one\n");
    Write("t/a.bats", "@test t { sh own.sh | grep one; }\n");
    Declare("m");
  }

  void Declare(const std::string& name) const {
    Write("m.toml", "[[mutant]]\nname = '" + name +
                        "'\nfile = 'own.sh'\nfind = 'one'\nreplace = 'x'\nkilled_by = ['t']\n");
  }
};

TEST_F(Named, ATitleThatTwoFilesHaveNamesNeither) {
  Write("t/b.bats", "@test t { :; }\n");
  EXPECT_THAT(Mutate("--only m"), Exits(1, "say which, as in `t/a.bats::t` or `t/b.bats::t`"));
}

TEST_F(Named, AMutantCannotHaveTheIdOfAGeneratedOne) {
  Declare("own.sh:delete-command:0123abcd");
  EXPECT_THAT(Mutate(""), Exits(2, "m.toml:2"));
}

TEST_F(Named, OneNeedsNoConfinementEvenBesideSourcesToGenerateFrom) {
  environment["WHELK_CONFINEMENT"] = "none";
  EXPECT_THAT(Sh(R"("$WHELK" mutate --only m)"), Exits(0, "1 killed"));
}

TEST_F(Named, ADiffThatRemovesItsFileMakesOneStale) {
  Sh("diff -u own.sh /dev/null >../d; rm own.sh");
  EXPECT_THAT(Mutate("--mutants m.toml --in-diff ../d"), Exits(1, "1 stale"));
}

TEST_F(Named, ShardsWithOtherHelpersOrAnotherClockDoNotMerge) {
  const std::string merge = R"("$WHELK" merge ../1.json ../r.json)";
  Mutate("--shard 1/2");
  Sh("mv ../r.json ../1.json");
  Mutate("--shard 2/2 --virtual-time");
  EXPECT_THAT(Sh(merge), Exits(2, "not shards of the same run"));
  Mutate("--shard 2/2");
  EXPECT_THAT(Sh(merge), Exits(0, "killed"));
  Mutate("--shard 2/2 --nounset");
  EXPECT_THAT(Sh(merge), Exits(2, "not shards of the same run"));
  Write("t/helper.bash", ":\n");
  Mutate("--shard 2/2");
  EXPECT_THAT(Sh(merge), Exits(2, "not shards of the same run"));
}

}  // namespace
}  // namespace whelk
