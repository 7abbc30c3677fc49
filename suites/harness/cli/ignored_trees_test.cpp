// A large directory that Git ignores is copied only for tests that need it.
#include <fmt/format.h>

#include <whelk/support/text.hpp>

#include "rotate_project.hpp"

namespace whelk {
namespace {

class IgnoredTree : public RotateProject {
 protected:
  IgnoredTree() {
    Sh("git init -q; echo /vendor/ >.gitignore; mkdir -p vendor/many; echo a >vendor/expected;"
       "cd vendor/many; seq 1000 | xargs touch");
  }
};

TEST_F(IgnoredTree, IsNotCopiedForTestsThatDoNotUseIt) {
  // The test cannot look for the tree itself, because that would make whelk copy it.
  MutateOwn("echo a\n", fmt::format("@test t {{ . ./own.sh; stat -c %h ven*/ >>'{}'/links; }}\n",
                                    holder.path().string()));
  EXPECT_EQ(Deleting(1)["status"], "Survived");
  EXPECT_THAT(Lines(ReadFile(root / "../links")),
              testing::Each(testing::Ne(Trim(Sh("stat -c %h vendor").out))));
}

TEST_F(IgnoredTree, IsCopiedForATestThatMayUseIt) {
  for (const char* body : {
           R"sh([ ! -e vendor/expected ] || [ "$(. ./own.sh)" = a ])sh",
           R"sh([ "$(. ./own.sh)" = "$(cat ./*/expected)" ])sh",
           R"sh(got=$(. ./own.sh); find . -name expected | xargs -r grep -x "$got")sh",
       }) {
    EXPECT_EQ(MutateOwn("echo a\n", fmt::format("@test t {{ {}; }}\n", body)).status.code, 0);
    EXPECT_EQ(Deleting(1)["status"], "Killed") << body;
  }
}

TEST_F(IgnoredTree, IsCopiedWhenOnlyAMutatedRunUsesIt) {
  MutateOwn("echo a\n",
            R"sh(@test t { [ "$(. ./own.sh)" ] || find . -name expected | grep .; })sh");
  EXPECT_EQ(Deleting(1)["status"], "Survived");
}

}  // namespace
}  // namespace whelk
