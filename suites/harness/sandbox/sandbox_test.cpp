#include <csignal>
#include <cstdlib>

#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/host_tools.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class SandboxTest : public ShellTest {};
WHELK_TEST_IN_ALL_SHELLS(SandboxTest);

TEST_P(SandboxTest, CallsAFunctionWithItsArgumentsAsText) {
  box.Stage("lib.sh", R"(show() { printf '<%s>' "$@"; })");
  box.Source("lib.sh");
  EXPECT_THAT(box.Call("show", "a b", "$(boom)", "", "it's"), HasStdout("<a b><$(boom)><><it's>"));
}

TEST_P(SandboxTest, RunsTheShellThatWasAskedFor) {
  box.Stage("which.sh", "readlink /proc/$$/exe; sh -c 'readlink /proc/$$/exe; :'; :");
  const std::string shell = fs::canonical(ShellCommand(GetParam()).front()).string() + '\n';
  EXPECT_THAT(box.Run("which.sh"), HasStdout(shell + shell));
}

TEST_P(SandboxTest, StopsAtAFailureOrAnUnsetVariable) {
  box.Stage("script.sh", "echo \"$1\"; false; echo after");
  EXPECT_THAT(box.Run("script.sh", "before"), testing::AllOf(Exited(1), HasStdout("before\n")));
  EXPECT_THAT(box.Eval("echo $nope"), testing::AllOf(Failed(), HasStderr(HasSubstr("nope"))));
}

TEST_P(SandboxTest, AssignsInOrderWithSourcingAndDoesNotExport) {
  box.Stage("lib.sh", "seen=$early; late=lib");
  box.Assign("early", "it's");
  box.Source("lib.sh");
  box.Assign("late", "test");
  EXPECT_THAT(box.Eval("echo $seen $late; sh -c 'echo ${late-unset}'"),
              HasStdout("it's test\nunset\n"));
}

TEST_P(SandboxTest, SourcesFromAnotherDirectoryAndComesBack) {
  const TempDir checkout;
  WriteFile(checkout.path() / "lib/a.sh", ". lib/b.sh");
  WriteFile(checkout.path() / "lib/b.sh", "b() { echo made >file; }");
  box.Source("lib/a.sh", checkout.path());
  EXPECT_THAT(box.Call("b"), HasArtifact("file", "made\n"));
}

TEST_P(SandboxTest, HasAFixedEnvironment) {
  ::setenv("LEAKED", "yes", 1);
  box.Export("GIVEN", "a b");
  box.Unset("TZ");
  EXPECT_THAT(box.Eval(R"(echo "${LEAKED-no} $GIVEN $LC_ALL ${TZ-none}"; ls -A "$HOME")"),
              HasStdout("no a b C none\n"));
}

TEST_P(SandboxTest, GivesEachRunItsStdin) {
  EXPECT_THAT(box.Call("cat"), HasStdout(""));
  box.Stdin("one\ntwo\n");
  EXPECT_THAT(box.Eval("read -r line; cat"), HasStdout("two\n"));
}

TEST_P(SandboxTest, PathHoldsOnlyWhatWasListed) {
  EXPECT_THAT(box.Eval("command -v uname"), Failed());
  box.Allow("uname");
  box.Hide("sleep");
  EXPECT_THAT(box.Call("uname"), HasStdout("Linux\n"));
  EXPECT_THAT(box.Eval("command -v sleep"), Failed());
}

TEST_P(SandboxTest, ClearingTheEnvironmentDoesNotReachTheMachinesTools) {
  for (const char* code : {"env -i uname", "env - sh -c uname", "env -u PATH A=1 uname"}) {
    EXPECT_THAT(box.Eval(code), Exited(127));
  }
  EXPECT_THAT(box.Eval("env -i A=1"), HasStdout("A=1\n"));
}

TEST_P(SandboxTest, RefusesToStubOrHideWhatTheShellHasBuiltIn) {
  box.Hide("printf");
  EXPECT_THAT([&] { box.Eval(":"); }, ThrowsMessage<Error>(HasSubstr("runs its own printf")));
}

TEST_P(SandboxTest, EndsARealHangWithEveryProcess) {
  box.Allow("setsid");
  box.Allow("mkfifo");
  box.Eval("mkfifo never");
  box.Deadline(1500ms);
  const auto run = box.Eval("setsid sh -c 'trap \"\" TERM; cat never' & echo $!; cat never");
  EXPECT_EQ(run.ending, RunResult::Ending::kDeadline);
  EXPECT_EQ(::kill(std::stoi(run.out), 0), -1);
}

TEST_P(SandboxTest, NamesAndKillsWhatIsLeftRunning) {
  const auto run = box.Eval("sleep 5 &");
  EXPECT_THAT(run.leftovers, ElementsAre("sleep 5"));
  EXPECT_THAT(run, testing::AllOf(Took(0s), HasCall(To("sleep"))));
}

TEST(ShellTable, FindsShellsByNameAndByShebang) {
  EXPECT_EQ(Name(Shell::kDash), ShellForShebang("sh")->name);
  EXPECT_EQ(Name(Shell::kBash), ShellForShebang("bash")->name);
  EXPECT_EQ(Name(Shell::kBusybox), ShellForShebang("ash")->name);
  EXPECT_EQ(ShellCommand(ShellNamed("busybox")).back(), "sh");
  EXPECT_EQ(ShellForShebang("zsh"), nullptr);
  EXPECT_TRUE(StartsScripts("zsh"));
  EXPECT_THAT([] { ShellNamed("zsh"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("dash, bash, busybox")));
}

TEST(Sandbox, IsRemovedUnlessKept) {
  const auto use = [](bool keep) {
    Sandbox box;
    if (keep) box.Keep();
    box.Eval("mkdir -p a/b; chmod 0 a");
    return box.directory().parent_path();
  };
  EXPECT_FALSE(fs::exists(use(false)));
  const fs::path kept = use(true);
  EXPECT_TRUE(fs::exists(kept / "work/a"));
  RemoveTree(kept);
}

TEST(Sandbox, NamesEachMisuse) {
  Sandbox box;
  const auto says = [](const char* text) { return ThrowsMessage<Error>(HasSubstr(text)); };
  EXPECT_THAT([&] { box.Source("absent.sh"); }, says("absent.sh"));
  EXPECT_THAT([&] { box.Stage("../beside", ""); }, says("outside the sandbox"));
  EXPECT_THAT([&] { box.Assign("a;b", ""); }, says("not a valid name for a shell variable"));
  EXPECT_THAT([&] { box.Hide("../work"); }, says("bare name"));
  EXPECT_THAT([&] { box.Allow("no-such-tool"); }, says("no-such-tool is not on PATH"));
  EXPECT_THAT([&] { box.Advance(-1s); }, says("cannot go back"));
  EXPECT_THAT([] { Reply().Exit(256); }, says("0 to 255"));
}

TEST(Sandbox, WorksBelowALongAndOddTmpdir) {
  const TempDir parent("it's \"é\"\n" + std::string(150, 'x'));
  const std::string before = TempRoot();
  ::setenv("TMPDIR", parent.path().c_str(), 1);
  Sandbox box;
  ::setenv("TMPDIR", before.c_str(), 1);
  EXPECT_THAT(box.Eval("timeout 9 sleep 2"), testing::AllOf(Succeeded(), Took(2s)));
}

}  // namespace
}  // namespace whelk
