// The private root under `whelk mutate`, `whelk run --coverage` and `whelk sweep`.
#include <whelk/process/confine/confinement.hpp>

#include "root_project.hpp"

namespace whelk {
namespace {

class CommandsInRoot : public RootProject {
 protected:
  void SetUp() override {
    RootProject::SetUp();
    if (Confinement::Detect()->name() != "bubblewrap")
      GTEST_SKIP() << "bubblewrap does not work here";
  }

  void GivenInstaller() const {
    WriteScript("install.sh", R"sh(
/usr/bin/whelk-test-tool || exit 3
[ "$1" != never ] || exit 4
cat /proc/$$/comm >/etc/whelk-test.conf
)sh");
    GivenTest(R"sh(
      whelk_stub whelk-test-tool
      whelk_in_root ./install.sh
      whelk_assert_artifact "$WHELK_ROOT/etc/whelk-test.conf" --equals install.sh
      whelk_stub whelk-test-tool --status 1
      run -3 whelk_in_root ./install.sh
    )sh");
  }
};
INSTANTIATE_TEST_SUITE_P(As, CommandsInRoot, testing::Values(User::kCurrent, User::kUnprivileged),
                         NameOfUser);

TEST_P(CommandsInRoot, MutantsAreCoveredAndKilledInsideTheConfinement) {
  GivenInstaller();
  const Execution run = Run("mutate --generate install.sh --operators guards t.bats");
  EXPECT_THAT(run.out, testing::ContainsRegex("mutants: [1-9] killed, [1-9] survived")) << run.err;
}

TEST_P(CommandsInRoot, CoverageCountsTheLinesThatRanThere) {
  GivenInstaller();
  ASSERT_THAT(Run(R"(run --coverage "$TMPDIR/coverage" t.bats)"), Exits(0, "ok 1"));
  EXPECT_THAT(ReadFile(temp / "coverage/lcov.info"),
              testing::HasSubstr("DA:2,2\nDA:3,1\nDA:4,1\n"));
}

TEST_P(CommandsInRoot, ASweepFaultsToolsThatAreCalledByAbsolutePath) {
  Write("files/etc/whelk-test.name", "name\n");
  WriteScript("files/usr/sbin/whelk-test-tool", "\n/bin/cat /etc/whelk-test.name\n");
  WriteScript("save.sh", R"sh(
PATH=/usr/sbin:/usr/bin
[ ! -e /etc/whelk-test.conf ] || exit 9
/usr/sbin/whelk-test-tool >/etc/whelk-test.conf
exit 0
)sh");
  const std::string check = R"(--check 'grep -q name "$WHELK_ROOT/etc/whelk-test.conf"')";
  const Execution run = Run("sweep --root files " + check + " -- ./save.sh");
  EXPECT_THAT(run, Exits(1, "whelk-test-tool"));
  EXPECT_THAT(run, Exits(1, "is not on PATH"));
  EXPECT_THAT(run, Exits(1, "--root files"));
  EXPECT_THAT(run, Exits(1, "it waits forever"));
  EXPECT_THAT(run.out + run.err, testing::Not(testing::ContainsRegex("exits 9|first on PATH")));
  EXPECT_THAT(Run("sweep --root save.sh -- ./save.sh"), Exits(2, "--root needs a directory"));
}

}  // namespace
}  // namespace whelk
