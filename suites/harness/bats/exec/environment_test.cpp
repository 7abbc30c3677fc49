// Tests that a .bats test has the same environment as under bats, and that the runtime does not
// interfere with the test's names and traps.
#include "../bats_project.hpp"

namespace whelk {
namespace {

class TestEnvironment : public BatsProject {};

TEST_F(TestEnvironment, ItsOwnTrapsStayOutOfRunAndTeardown) {
  EXPECT_THAT(Bats(R"sh(
setup() { trap 'exit 9' ERR; }
teardown() { grep -q absent /dev/null; : $?; }
@test a { run echo hi; run ! false; run --separate-stderr --keep-empty-lines false; }
@test b { run false; [[ $(trap -p ERR) == *'exit 9'* ]]; }
@test c { trap 'echo noise' DEBUG; run echo hi; trap - DEBUG; [ "$output" = hi ]; }
bats_require_minimum_version 1.5.0)sh"),
              PassesQuietly());
}

TEST_F(TestEnvironment, NamesThatBatsLeavesFreeAreFree) {
  EXPECT_THAT(Bats(R"sh(
BATS_SHELL=${BATS_SHELL:-mine}
eval "bats_run() $(declare -f run | tail -n +2)"
run() { false; }
@test a { bats_run echo hi; [ "$BATS_SHELL $output" = 'mine hi' ]; })sh"),
              PassesQuietly());
}

TEST_F(TestEnvironment, AnExportedMockOfExitStays) {
  EXPECT_THAT(Bats(R"sh(
setup_file() { exit() { echo "mock $1"; }; export -f exit; }
@test a { [ "$(bash -c 'exit 3')" = 'mock 3' ]; })sh"),
              PassesQuietly());
}

TEST_F(TestEnvironment, CodeCanTellThatItRunsUnderBats) {
  EXPECT_THAT(Bats(R"sh(
setup_file() { [[ $0 == */bats-core/bats-exec-file ]]; }
@test a { [[ $0 == */bats-core/bats-exec-test && $BASH_SOURCE == *-t.bats.src ]]; })sh"),
              PassesQuietly());
  const std::string longest = std::string(250, 'n') + ".bats";
  Write(longest, "@test a { :; }");
  EXPECT_THAT(Whelk(longest), PassesQuietly());
}

TEST_F(TestEnvironment, ItsSourceHoldsItsCommentsAndTheTestsThatItMayCall) {
  EXPECT_THAT(Bats(R"sh(
@test a { :; }
# between
@test b { [ "$(grep -c '^# [ba]' "$BASH_SOURCE")" = 2 ]; }
# after)sh"),
              PassesQuietly());
  EXPECT_THAT(Bats("@test a { :; }\n@test b { \"${BATS_TEST_NAMES[0]}\"; }"), PassesQuietly());
}

TEST_F(TestEnvironment, ItsShellLeadsNoProcessGroup) {
  EXPECT_THAT(Bats("@test a { run kill -- -$$; [ $status = 1 ]; }"), PassesQuietly());
}

TEST_F(TestEnvironment, KillingItsGroupEndsOnlyThatTest) {
  EXPECT_THAT(Bats("@test a { kill -KILL 0; }\n@test b { :; }"), Exits(1, "\nok 2 b\n"));
}

TEST_F(TestEnvironment, TopLevelErrorsStayOutOfTheResults) {
  const Execution run = Bats("echo 'not ok 9' >&2\n@test a { :; }");
  EXPECT_EQ(run.out, "1..1\nok 1 a\n");
  EXPECT_THAT(run.err, testing::HasSubstr("not ok 9"));
}

}  // namespace
}  // namespace whelk
