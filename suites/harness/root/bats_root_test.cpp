// whelk_root_file and whelk_in_root. Tests that change or delete aim only at files that they made.
#include <whelk/sandbox/stubs/socket_address.hpp>

#include "root_project.hpp"

namespace whelk {
namespace {

class BatsRoot : public RootProject {};
INSTANTIATE_TEST_SUITE_P(As, BatsRoot, testing::Values(User::kCurrent, User::kUnprivileged),
                         NameOfUser);

constexpr const char* kEveryShell = "--shell bash --shell dash --shell busybox";

TEST_P(BatsRoot, LeavesTheMachineUnchanged) {
  // One tree is in the working directory, and the other is first reached by an absolute path.
  const TempDir far("whelk-", "/var/tmp");
  std::filesystem::permissions(far.path(), static_cast<std::filesystem::perms>(0755));
  environment["FAR"] = far.path();
  for (const std::filesystem::path& top : {root / "near", far.path()}) {
    for (const char* name :
         {"append", "replace", "delete", "mode", "move", "tree/a/b", "deep/er/file"})
      WriteFile(top / name, "old\n");
  }
  WriteScript("change.sh", R"sh(
    set -e
    chmod 600 "$1/mode"
    echo new >>"$1/append"
    sed -i s/old/new/ "$1/replace"
    rm "$1/delete"
    mv "$1/move" "$1/deep/er/"
    rm -r "$1/tree"
    mkdir "$1/tree"
    chown 12:34 "$1/append"
    [ -w "$1/deep/er/file" ]
    cd "$1/deep" && chmod 700 . && echo new >made
  )sh");
  const std::string list = R"(find near "$FAR" -printf '%p %m %U %s %T@ %C@\n' | sort)";
  const std::string before = Sh(list).out;

  EXPECT_THAT(RunTest(R"sh(
    for top in "$PWD/near" "$FAR"; do
      whelk_in_root ./change.sh "$top"
      [ "$(cat "$WHELK_ROOT$top/append")" = "$(printf 'old\nnew')" ]
      [ "$(cat "$WHELK_ROOT$top/replace" "$WHELK_ROOT$top/deep/made")" = "$(printf 'new\nnew')" ]
      [ "$(stat -c %a "$WHELK_ROOT$top/mode")" = 600 ]
      [ ! -e "$WHELK_ROOT$top/delete" ]
      [ "$(whelk_in_root ls "$top" | xargs)" = 'append deep mode replace tree' ]
      [ -z "$(whelk_in_root ls "$top/tree")" ]
    done
  )sh"),
              PassesQuietly());
  EXPECT_THAT(before, testing::HasSubstr("near/tree/a/b"));
  EXPECT_EQ(Sh(list).out, before);
}

TEST_P(BatsRoot, ShowsTheTestsFilesOverTheMachinesUnderEachShell) {
  EXPECT_THAT(RunTest(R"sh(
    [ ! -e "$WHELK_ROOT" ]
    whelk_root_file /etc/os-release ID=whelk
    printf '#!/bin/sh\necho tool' | whelk_root_file /bin/whelk-test-tool
    whelk_root_file /proc/loadavg load
    whelk_root_file /proc/self/cgroup group
    whelk_root_file /sys/class/net/whelk0/address mac

    run -0 whelk_in_root sh -c 'id -u; /bin/whelk-test-tool; cat /etc/os-release /proc/loadavg \
      /proc/self/cgroup /sys/class/net/whelk0/address; head -c 4 /proc/stat; head -c 4 /etc/passwd'
    [ "$(echo $output)" = '0 tool ID=whelk load group mac cpu root' ]

    whelk_root_file /proc/77777/comm other
    [ "$(whelk_in_root sh -c 'cat /proc/77777/comm /proc/$$/comm' | xargs)" = 'other sh' ]
  )sh",
                      kEveryShell),
              PassesQuietly());
}

TEST_P(BatsRoot, RunsTheExampleOfTheManual) {
  std::filesystem::copy(WHELK_SOURCE_DIR "/fixtures/installer", root,
                        std::filesystem::copy_options::recursive);
  EXPECT_THAT(Run("run test"), PassesQuietly());
}

TEST_P(BatsRoot, HoldsOnlyWhatWasWritten) {
  EXPECT_THAT(RunTest(R"sh(
    whelk_stub whelk-test-tool
    whelk_in_root sh -c 'cd /var && ls /etc /usr/share && mkdir -p /usr/share/whelk-test/a'
    [ "$(cd "$WHELK_ROOT" && find . | xargs)" = \
      '. ./usr ./usr/share ./usr/share/whelk-test ./usr/share/whelk-test/a' ]
  )sh"),
              PassesQuietly());
}

TEST_P(BatsRoot, StubsAndHiddenToolsHoldInEveryStandardDirectory) {
  EXPECT_THAT(RunTest(R"sh(
    whelk_stub uname --stdout fake
    whelk_stub whelk-test-tool --run 'echo made >/opt/whelk-test; /bin/uname'
    whelk_stub tac --real
    whelk_hide cksum
    for directory in /bin /sbin /usr/bin /usr/sbin /usr/local/bin /usr/local/sbin; do
      [ "$(whelk_in_root env -i "$directory/uname")" = fake ]
      run -1 whelk_in_root test -e "$directory/cksum"
    done
    [ "$(whelk_in_root sh -c 'PATH=/usr/bin:/bin; whelk-test-tool')" = fake ]
    whelk_assert_artifact "$WHELK_ROOT/opt/whelk-test" --equals made
    [ "$(seq 2 | whelk_in_root /bin/tac | xargs)" = '2 1' ]
    [ "$(whelk_calls tac)" = tac ]

    # The stub still answers after the script has installed the tool.
    [ "$(whelk_in_root sh -c 'cp /bin/true /usr/local/bin/uname; /usr/local/bin/uname')" = fake ]
    cmp /bin/true "$WHELK_ROOT/usr/local/bin/uname"
  )sh"),
              PassesQuietly());
}

TEST_P(BatsRoot, KeepsTheVirtualClock) {
  EXPECT_THAT(RunTest(R"sh(
    start=$(date +%s)
    touch "$BATS_TEST_TMPDIR/before"
    run -124 whelk_in_root env -i /usr/bin/timeout 20 /bin/sleep 40
    [ "$(whelk_in_root env -i /bin/date -u '+ %s')" -ge $((start + 20)) ]
    touch "$BATS_TEST_TMPDIR/after"
    [ $(($(stat -c %Y "$BATS_TEST_TMPDIR/after") - $(stat -c %Y "$BATS_TEST_TMPDIR/before"))) -lt 20 ]
  )sh",
                      "--virtual-time"),
              PassesQuietly());
}

TEST_P(BatsRoot, ReachesNoNetworkSocketOrProcessOutside) {
  const TempDir far("whelk-", "/var/tmp");
  const Fd listener(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  ASSERT_EQ(::bind(listener.get(), SocketAddress(far.path()).get(), SocketAddress::kSize), 0);
  ASSERT_EQ(::listen(listener.get(), 4), 0);
  for (const auto& path : {far.path(), far.path() / kSocketName})
    std::filesystem::permissions(path, std::filesystem::perms::all);
  environment["SOCKET"] = far.path() / kSocketName;
  EXPECT_THAT(RunTest(R"sh(
    connect='IO::Socket::UNIX->new($ENV{SOCKET}) or exit 7'
    perl -MIO::Socket::UNIX -e "$connect"
    run -7 whelk_in_root perl -MIO::Socket::UNIX -e "$connect"
    [ "$(whelk_in_root readlink /proc/self/ns/net)" != "$(readlink /proc/self/ns/net)" ]
    [ "$(whelk_in_root readlink /proc/self/ns/pid)" != "$(readlink /proc/self/ns/pid)" ]
  )sh"),
              PassesQuietly());
}

TEST_P(BatsRoot, PassesOnStatusAndSignals) {
  EXPECT_THAT(RunTest(R"sh(
    run -3 whelk_in_root sh -c 'exit 3'
    run -143 whelk_in_root sh -c 'kill $$'
    run -127 whelk_in_root whelk_calls
    [[ $output == *'For a shell function'* ]]

    mkfifo "$BATS_TEST_TMPDIR/out"
    whelk_in_root sh -c 'trap "exit 9" TERM; echo; while sleep 0.01; do :; done' >"$BATS_TEST_TMPDIR/out" &
    read -r <"$BATS_TEST_TMPDIR/out"
    kill $(cat /proc/$!/task/$!/children)
    wait $! || status=$?
    [ "$status" = 9 ]
  )sh"),
              PassesQuietly());
}

// `$!` is the subshell that runs the function, and not the command.
TEST_P(BatsRoot, KillingABackgroundJobEndsItsCommand) {
  EXPECT_THAT(RunTest(R"sh(
    mkfifo "$BATS_TEST_TMPDIR/out"
    whelk_in_root sh -c 'sleep 5 & trap "kill -9 $!; wait; echo ended" TERM; echo; wait' \
      >"$BATS_TEST_TMPDIR/out" &
    exec 5<"$BATS_TEST_TMPDIR/out"
    read -r line <&5
    kill $!
    [ "$(cat <&5)" = ended ]
  )sh",
                      kEveryShell),
              PassesQuietly());
}

TEST_P(BatsRoot, RefusesWrongArgumentsEvenUnderRun) {
  const Execution run = RunTest(R"sh(
    run whelk_root_file etc/a text
    run whelk_root_file /etc text
    run whelk_root_file /etc/passwd/a text
    run whelk_in_root
  )sh");
  for (const char* message : {"'etc/a' is not an absolute path", "/etc is a directory",
                              "/etc/passwd is not a directory", "whelk_in_root: give a command"})
    EXPECT_THAT(run, Exits(1, message));
}

TEST_P(BatsRoot, AddsAFileWithoutFollowingASymlinkToTheMachine) {
  Write("kept/file", "old");
  EXPECT_THAT(RunTest(R"sh(
    whelk_in_root ln -s "$PWD/kept" /opt/whelk-test
    whelk_root_file /opt/whelk-test/file new
    [ "$(whelk_in_root cat kept/file)" = new ]
  )sh"),
              PassesQuietly());
  EXPECT_EQ(Read("kept/file"), "old");
}

TEST_P(BatsRoot, FailsWithTheRemedyWhereUserNamespacesAreForbidden) {
  GivenTest("\n  run ! whelk_in_root touch \"$TMPDIR/ran\"\n");
  // The limit belongs to the namespace that this test makes.
  const Execution run = Sh(as_user + R"(unshare --map-root-user sh -c '
    echo 0 >/proc/sys/user/max_user_namespaces && exec "$WHELK" run t.bats')");
  EXPECT_THAT(run,
              Exits(1, "whelk_in_root: cannot enter the private root: creating a user namespace"));
  EXPECT_THAT(run, Exits(1, "kernel.apparmor_restrict_unprivileged_userns=0"));
  EXPECT_FALSE(std::filesystem::exists(temp / "ran"));
}

}  // namespace
}  // namespace whelk
