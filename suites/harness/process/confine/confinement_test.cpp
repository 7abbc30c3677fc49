// Tests of confinement. They try to damage only files and processes that they created.
#include <fcntl.h>
#include <netinet/in.h>

#include <csignal>

#include <fmt/format.h>

#include <whelk/process/confine/shared_libraries.hpp>
#include <whelk/process/process_tree.hpp>
#include <whelk/sandbox/sandbox.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

#include "access_probe/unix_address.hpp"
#include "confined.hpp"

namespace whelk {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

Fd Listen(const std::string& name, int type = SOCK_STREAM) {
  Fd socket(::socket(AF_UNIX, type | SOCK_CLOEXEC, 0));
  const UnixAddress address(name);
  EXPECT_EQ(::bind(socket.get(), address.get(), sizeof address), 0) << name;
  ::listen(socket.get(), 8);
  return socket;
}

// A socket on a free port of the loopback address, and that port.
std::pair<Fd, int> ListenOnLoopback(int type) {
  Fd socket(::socket(AF_INET, type | SOCK_CLOEXEC, 0));
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ::listen(socket.get(), 8);
  ::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return {std::move(socket), ntohs(address.sin_port)};
}

void WriteProgram(const fs::path& path, const std::string& code) {
  WriteFile(path, "#!/bin/sh\n" + code + '\n');
  fs::permissions(path, fs::perms::owner_all);
}

TEST_P(Confined, KeepsStreamsDescriptorsAndStatus) {
  const Fd third = InputFile("three\n");
  passed[3] = third.get();
  options.input = "in\n";
  const Execution run = Run("cat; cat <&3 >/dev/stdout; echo err >/dev/stderr; pwd; exit 3");
  EXPECT_EQ(run.out, "in\nthree\n" + work.string() + '\n');
  EXPECT_EQ(run.err, "err\n");
  EXPECT_EQ(run.status.code, 3);
  EXPECT_EQ(Run("kill -TERM 0").status.code, 128 + SIGTERM);
}

TEST_P(Confined, StartsInOurDirectoryUnlessGivenOne) {
  const Command pwd{.argv = {"/bin/bash", "-c", "echo \"$PWD\""}, .environment = {}};
  EXPECT_EQ(Execute(Make()->Confine(pwd, {work})).out, fs::current_path().string() + '\n');
}

TEST_P(Confined, CanWriteInItsWritableDirectories) {
  EXPECT_EQ(Output(R"(
    for directory in . "$TMPDIR" ~; do
      mkdir "$directory/a" "$directory/b"
      cp -p "$OUT/file" "$directory/a"
      ln "$directory/a/file" "$directory/b/file"
      chmod -R go= "$directory/a"
      "$REACH" truncate "$directory/b/file"
      stat -c '%a %s' "$directory/b/file"
      rm -r "$directory/a"
    done
    ln -s "$OUT/file" link; touch -h link; chmod 400 /dev/fd/3 3<b/file; echo >/dev/null)"),
            "600 0\n600 0\n600 0\n");
  EXPECT_EQ(fs::status(work / "b/file").permissions(), fs::perms::owner_read);
}

TEST_P(Confined, ChangesNothingOutside) {
  fs::create_symlink(outside / "file", work / "link");
  for (const char* code :
       {R"(echo >>"$OUT/file")", R"(: >"$OUT/new")", R"(mkdir "$OUT/directory")",
        R"(rm "$OUT/file")", R"(mv "$OUT/file" "$OUT/moved")", R"(ln "$OUT/file" hard)",
        R"("$REACH" truncate link)", R"(chmod 600 "$OUT/file")", "chmod 600 link",
        "chmod 600 ../work-not/file", "chmod 600 /dev/fd/3 3<link",
        R"(cd "$OUT"; chown "$UID" file)", "touch -c link"}) {
    WriteFile(outside / "file", "kept\n");
    ExpectRefused(code);
  }
}

TEST_P(Confined, ARecursiveRemovalDeletesNothingOutside) {
  WriteFile(work / "mine", "");
  Run("rm -rf " + ShellQuote(top.path().string()));
  EXPECT_FALSE(fs::exists(work / "mine"));
  EXPECT_EQ(ReadFile(outside / "file"), "kept\n");
}

TEST_P(Confined, RootHasNoCapabilitiesAndCannotChangeADevice) {
  if (::geteuid() != 0) GTEST_SKIP() << "only root has any, and owns the devices";
  ExpectRefused("grep -q '^CapEff:.*[1-9a-f]' /proc/self/status");
  const Fd terminal(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  ASSERT_EQ(::unlockpt(terminal.get()), 0);
  const Fd device = OpenFile(::ptsname(terminal.get()), O_RDWR | O_NOCTTY);
  passed[3] = device.get();
  ExpectRefused("chmod 600 /dev/fd/3");
  Output("touch -c /dev/fd/3");
}

TEST_P(Confined, ReachesNoNetwork) {
  const auto [tcp, tcp_port] = ListenOnLoopback(SOCK_STREAM);
  ExpectRefused(fmt::format(": >/dev/tcp/127.0.0.1/{}", tcp_port));

  const auto [udp, udp_port] = ListenOnLoopback(SOCK_DGRAM);
  Run(fmt::format("echo confined >/dev/udp/127.0.0.1/{}", udp_port));
  RunUnder(*Confinement::None(), fmt::format("echo free >/dev/udp/127.0.0.1/{}", udp_port));
  std::string first;
  ReadSome(udp.get(), first);
  EXPECT_EQ(first, "free\n");
}

TEST_P(Confined, ReachesOnlyUnixSocketsInWritableDirectories) {
  const std::string abstract = "@" + top.path().string();
  const std::array sockets{Listen(work / "socket"), Listen(outside / "socket"),
                           Listen(outside / "datagrams", SOCK_DGRAM), Listen(abstract)};
  Output(R"("$REACH" connect socket; "$REACH" connect /proc/self/fd/3/socket 3<.)");
  ExpectRefused(R"("$REACH" connect "$OUT/socket")");
  ExpectRefused(R"("$REACH" send "$OUT/datagrams")");
  ExpectRefused(R"("$REACH" connect )" + ShellQuote(abstract));
}

TEST_P(Confined, RunsTheCommandOnceThoughASocketVanishesDuringTheSetUp) {
  const Fd socket = Listen(outside / "socket");
  const Command command{.argv = {"/bin/sh", "-c", "echo ran >>log; echo 'bwrap: x' >&2; exit 1"},
                        .directory = work};
  const Execution run = Make()->Run(command, {work, {}, {outside}}, [&](Command confined) {
    fs::remove(outside / "socket");
    return Execute(std::move(confined));
  });
  EXPECT_EQ(run.err, "bwrap: x\n");
  EXPECT_EQ(ReadFile(work / "log"), "ran\n");
}

TEST_P(Confined, ReportsASetUpThatAlwaysFailsAsAnError) {
  if (GetParam() != "bubblewrap") GTEST_SKIP() << "only bwrap mounts files";
  const auto without_source = [&](Command confined) {
    confined.argv.insert(confined.argv.begin() + 1, {"--bind", outside / "missing", "/missing"});
    return Execute(std::move(confined));
  };
  EXPECT_THAT([&] { Make()->Run({.argv = {"/bin/true"}}, {work}, without_source); },
              ThrowsMessage<Error>(HasSubstr("cannot confine a command: bwrap: ")));
}

TEST_P(Confined, SignalsOnlyItsOwnProcesses) {
  Poller poller;
  const ProcessTree other({.argv = {"/bin/sh", "-c", "sleep 600"}}, poller);
  while (other.leader() == 0) poller.Poll(RealClock::now() + 1s);
  ExpectRefused(fmt::format("kill -CONT {}", other.leader()));
  ExpectRefused(fmt::format("kill -CONT -- -{}", other.leader()));
  EXPECT_EQ(Output(R"(
    sleep 600 & kill -KILL $!; wait $! || echo $?
    orphan=$(sleep 600 >&- & echo $!); kill "$orphan"
    set -m; (sleep 600 &) & wait $!; kill -- "-$!")"),
            "137\n");
}

// The next test also runs this test under confinement.
TEST(VirtualTime, IsExactWhileCallsWaitForTheConfineHelper) {
  Sandbox box;
  const RunResult run = box.Eval(R"(
    sleep 50 & : >file; n=0
    while [ $n -lt 200 ]; do chmod 600 file; kill -0 $$; n=$((n + 1)); done
    kill $!; timeout 7 sleep 99)");
  EXPECT_EQ(run.elapsed, 7s);
}

TEST_P(Confined, RunsStubsAndTheVirtualClock) {
  const std::string self = ShellQuote(fs::canonical("/proc/self/exe").string());
  EXPECT_THAT(Output(self + " --gtest_filter='VirtualTime.*' --gtest_color=no"),
              HasSubstr("PASSED  ] 1 test"));
}

TEST_P(Confined, FindsTheProgramsOnPathInTheRealHome) {
  const fs::path home = top.path() / "home";
  WriteProgram(home / ".tool/shims/shimmed", R"(exec "${0%/*}/../libexec/real")");
  WriteProgram(home / ".tool/libexec/real", "echo shimmed");
  WriteProgram(home / "src/linked/bin/linked", "echo linked");
  WriteProgram(home / "v1/versioned", "echo versioned");
  WriteProgram(home / "loose", "echo loose");
  fs::create_directory(home / "bin");
  fs::create_symlink("../src/linked/bin/linked", home / "bin/linked");
  fs::create_directory_symlink(home / "v1", home / "current");
  const ScopedVariable real_home("HOME", home);
  const ScopedVariable path(
      "PATH", fmt::format("{0}/.tool/shims:{0}/bin:{0}/current:{0}:{0}/no:{1}", home.string(),
                          std::getenv("PATH")));
  EXPECT_EQ(Output("shimmed; linked; versioned; loose; echo >~/new"),
            "shimmed\nlinked\nversioned\nloose\n");
  EXPECT_FALSE(fs::exists(home / "new"));
}

TEST_P(Confined, IsCapped) {
  options.memory_limit = std::size_t{64} << 20;
  EXPECT_EQ(Run(R"(for n in 1 2 3; do "$REACH" hold 30 & done; wait)").excess,
            "used more than 64 MB of memory");
  EXPECT_EQ(Run("for n in {1..70}; do sleep 600 & done; wait").excess,
            "ran more than 64 processes");
  EXPECT_EQ(Run("for n in 1 2; do head -c 20M /dev/zero >file; done; sleep 600").excess,
            "wrote more than 32 MB");
  const Execution flood = Run("yes | head -c 20M; sleep 600");
  EXPECT_EQ(flood.excess, "wrote more than 32 MB");
  EXPECT_FALSE(flood.timed_out);
}

TEST_P(Confined, ReservedAndSharedMemoryIsNoExcess) {
  options.memory_limit = std::size_t{100} << 20;
  EXPECT_EQ(Output(R"("$REACH" hold 1 & printf -v big '%8000000s' ''
                      for n in {1..16}; do (sleep 600; :) & done; sleep 0.4; kill -0 %1; echo ok)"),
            "ok\n");
}

TEST_P(Confined, RefusesAMissingWritableDirectory) {
  EXPECT_THAT([&] { Make()->Confine({.argv = {"/bin/true"}}, {work, {work / "no"}}); },
              ThrowsMessage<Error>(HasSubstr("work/no: No such file")));
}

INSTANTIATE_TEST_SUITE_P(, Confined, testing::Values("bubblewrap", "landlock", "oldest_landlock"),
                         [](const auto& instance) { return instance.param; });

class Hidden : public Confined {};

TEST_P(Hidden, PlacesArePrivate) {
  const ScopedVariable home("HOME", top.path() / "home");
  WriteFile(top.path() / "home/secret", "");
  ExpectRefused("cat ~/secret");
  for (const char* place : {"/tmp", "/var/tmp", "/dev/shm"}) {
    const TempDir real("whelk-", place);
    const std::string directory = real.path();
    ExpectRefused("test -e " + directory);
    Output(fmt::format("mkdir {0}; echo >{0}/file", directory));
    EXPECT_TRUE(fs::is_empty(directory));
  }
}

TEST_P(Hidden, PlacesMayHoldTheScratchDirectoryAndTheProject) {
  for (const fs::path& place : {fs::path("/dev/shm"), fs::path("/var/tmp"), top.path()}) {
    const TempDir directory("whelk-", place);
    const ScopedVariable home("HOME", top.path());
    const ScopedVariable temp("TMPDIR", directory.path());
    WriteFile(directory.path() / "project/file", "read\n");
    readable = {directory.path() / "project"};
    EXPECT_EQ(Output(R"(cat "$TMPDIR/../../project/file"; echo >"$TMPDIR/a"; echo >~/a)"),
              "read\n");
  }
}

TEST_P(Hidden, LibrariesOfTheProgramAreShown) {
  const fs::path home = top.path() / "my home";
  const fs::path libraries = home / "env/lib";
  fs::create_directories(libraries);
  for (const fs::path& library : LibrariesOf("/bin/bash")) {
    fs::copy_file(library, home / library.filename());
    fs::create_symlink(home / library.filename(), libraries / library.filename());
  }
  const ScopedVariable real_home("HOME", home);
  const ScopedVariable search("LD_LIBRARY_PATH", "/nowhere:" + libraries.string());
  EXPECT_THAT(Output(R"sh(echo "$(</proc/self/maps)")sh"), HasSubstr(home.string() + "/libc."));
}

TEST_P(Hidden, KernelSettingsAreReadOnlyEvenForRoot) {
  EXPECT_EQ(Output("find /proc/sys/vm /sys/kernel -maxdepth 1 -writable"), "");
}

TEST_P(Hidden, HomeThatIsTheProjectIsReadable) {
  const ScopedVariable home("HOME", outside);
  EXPECT_EQ(Output(R"(cat "$OUT/file"; echo >~/file)"), "kept\n");
  ExpectRefused(R"(echo >"$OUT/file")");
}

INSTANTIATE_TEST_SUITE_P(, Hidden, testing::Values("bubblewrap"),
                         [](const auto& instance) { return instance.param; });

TEST(Detect, FallsBackOnLandlock) {
  if (LandlockVersion() < 2) GTEST_SKIP() << "no Landlock 2 here";
  const ScopedVariable choice(kConfinementVariable, "");
  EXPECT_EQ(Confinement::Detect()->name(), BubblewrapWorks() ? "bubblewrap" : "Landlock");
  const TempDir directory;
  const ScopedVariable path("PATH", directory.path());
  EXPECT_EQ(Confinement::Detect()->name(), "Landlock");
}

TEST(Detect, SaysWhyItFoundNone) {
  const TempDir directory;
  WriteProgram(directory.path() / "bwrap", "echo 'bwrap: no namespace' >&2; exit 1");
  const ScopedVariable path("PATH", directory.path());
  const ScopedVariable choice(kConfinementVariable, "bubblewrap");
  const auto found = Confinement::Detect();
  EXPECT_EQ(found->name(), "");
  EXPECT_THAT(found->why_none(), AllOf(HasSubstr("bwrap: no namespace"), HasSubstr("unset it")));
}

TEST(Detect, TakesNoneButNoOtherWord) {
  const ScopedVariable none(kConfinementVariable, "none");
  EXPECT_EQ(Confinement::Detect()->name(), "");
  EXPECT_THAT(Confinement::Detect()->why_none(), HasSubstr("WHELK_CONFINEMENT is 'none'"));
  const ScopedVariable other(kConfinementVariable, "docker");
  EXPECT_THAT(Confinement::Detect, ThrowsMessage<Error>(HasSubstr("bubblewrap, landlock or none")));
}

}  // namespace
}  // namespace whelk
