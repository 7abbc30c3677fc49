// Tests `whelk init` on the layouts that projects have.
#include "../scratch_project.hpp"

namespace whelk {
namespace {

using testing::HasSubstr;
using testing::Not;

class Init : public ScratchProject {
 protected:
  std::string Settings() const {
    EXPECT_THAT(Sh(R"("$WHELK" init)"), Exits(0, "whelk mutate"));
    return ReadFile(root / "whelk.toml");
  }
};

TEST_F(Init, MakesBareRunAndMutateWork) {
  Write("l[i]b \"a\"/x.sh", "f() { [ -n \"$1\" ] || return 1; sleep 600; }\n");
  Write("test/x.bats", "@test t { . l*/x.sh; f a; }\n");
  Write("test/fixtures/failing.bats", "@test no { false; }\n");

  EXPECT_THAT(Sh(R"("$WHELK" init)"), Exits(0, "for 1 source and 1 .bats file."));

  EXPECT_THAT(Sh(R"("$WHELK" run)"), Exits(0, "1..1\nok 1 t"));
  EXPECT_THAT(Sh(R"("$WHELK" mutate --unconfined)"), Exits(1, "drop `|| return 1`"));
}

TEST_F(Init, LeavesOutHelpersAndTheCodeOfOthers) {
  for (const char* name : {"bin/tool", "hack/up.sh", "hack/test_helper.bash", "hack/up.bats",
                           "vendor/a.sh", "vendor/a.bats", "ignored/b.sh", "test/mock.sh"}) {
    Write(name, "#!/bin/bash\n");
  }
  Sh("git init -q; echo ignored >.gitignore");

  const std::string settings = Settings();

  EXPECT_THAT(settings, HasSubstr("generate = [\"bin\", \"hack/up.sh\"]\n"));
  EXPECT_THAT(settings, HasSubstr("tests = [\"hack/*.bats\"]\n"));
  EXPECT_THAT(settings, Not(HasSubstr("shells")));
}

TEST_F(Init, ChoosesDashOnlyIfTheTestsDeclareIt) {
  Write("a.sh", "#!/bin/sh\n");
  Write("a.bats", "@test t { :; }\n");
  EXPECT_THAT(Settings(), HasSubstr("\n# shells = "));

  std::filesystem::remove(root / "whelk.toml");
  Write("a.bats", "# shellcheck shell=sh\n@test t { :; }\n");
  EXPECT_THAT(Settings(), HasSubstr("\nshells = [\"dash\"]"));
}

TEST_F(Init, FindsTheTestsOfOtherRunners) {
  Write("lib/a.sh", ":\n");
  Write(".shellspec", "");
  Write("spec/a b_spec.sh", "");
  Write("a_test.sh", "#!/bin/sh\ntestA() { assertTrue :; }\n. shunit2\n");

  EXPECT_THAT(Settings(), HasSubstr(R"(generate = ["lib"]
test_commands = ["sh a_test.sh", "shellspec --fail-fast 'spec/a b_spec.sh'"])"));
}

TEST_F(Init, NeverOverwritesAndWritesNothingWithoutTests) {
  EXPECT_THAT(Sh(R"("$WHELK" init)"), Exits(2, "nothing was written"));
  EXPECT_TRUE(std::filesystem::is_empty(root));

  Write("a.bats", "");
  Write("whelk.toml", "mine");
  EXPECT_THAT(Sh(R"("$WHELK" init)"), Exits(2, "whelk.toml exists"));
  EXPECT_EQ(ReadFile(root / "whelk.toml"), "mine");
  EXPECT_THAT(Sh(R"(ln -sf ../elsewhere whelk.toml; "$WHELK" init)"), Exits(2, "exists"));
}

TEST_F(Init, SaysWhenItHidesTheSettingsOfAnOuterDirectory) {
  Write("test/a.bats", "@test t { :; }\n");
  EXPECT_THAT(Sh(R"("$WHELK" init)").out, Not(HasSubstr("hides")));
  EXPECT_THAT(Sh(R"(cd test && "$WHELK" init)"),
              Exits(0, "hides " + (root / "whelk.toml").string()));
}

}  // namespace
}  // namespace whelk
