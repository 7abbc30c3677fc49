// Tests the mock talosctl's commands, config handling and injected faults.
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/testing/testing.hpp>

#include "../replies.hpp"

namespace whelk::mocks {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class MockTalosctl : public testing::Test {
 protected:
  using enum TalosctlFault;

  MockTalosctl() { WriteFile(work / "config", kTalosconfig); }

  MockOutput Run(const std::string& words, TalosctlFault fault = kNone) const {
    return CallMock(Talosctl(cluster, fault), words, "",
                    {.environment = {{"TALOSCONFIG", "config"}}, .directory = work});
  }
  RunResult Eval(TalosctlFault fault, const std::string& prefix) const {
    Sandbox box;
    box.Stage("config", kTalosconfig);
    box.Stub("talosctl", Talosctl(cluster, fault));
    return box.Eval(prefix + " talosctl --talosconfig config " + read);
  }

  Cluster cluster = SmallCluster();
  const TempDir temp;
  const fs::path work = temp.path() / "work";
  const std::string read = "-e 192.0.2.11 -n 192.0.2.11 read /proc/stat";
  const std::string stat = ProcStatText(*cluster.FindNode("srv1"), kEpoch);
};

TEST_F(MockTalosctl, ReadsFromTheNodeAtAnyOfItsAddresses) {
  cluster.AddNode("srv3", {"192.0.2.13"}).File("/etc/x", "y").Dmesg("a\nb\n");
  EXPECT_EQ(Run(read), Prints(stat));
  EXPECT_EQ(Run("cat /proc/stat -e [2001:db8::11]:50000 --nodes=2001:db8::11"), Prints(stat));
  EXPECT_EQ(Run("-e 192.0.2.11 -n 192.0.2.13 read /etc/x"), Prints("y"));
  EXPECT_EQ(Run("-e 192.0.2.11 -n 192.0.2.13 dmesg"), Prints("192.0.2.13: a\n192.0.2.13: b\n"));
  EXPECT_THAT(Run("-e 192.0.2.11 -n 192.0.2.11 read /etc/x").err, HasSubstr("no such file"));
  EXPECT_THAT(Run("-e 2001:db8::9 -n 192.0.2.11 read /proc/stat").err,
              HasSubstr("dial tcp [2001:db8::9]:50000: connect: connection refused"));
}

TEST_F(MockTalosctl, TakesAddressesFromTheContext) {
  WriteFile(
      work / "config",
      "context: a\ncontexts:\n  a:\n    endpoints:\n      - 192.0.2.11\n    nodes: [\"srv1\"]\n");
  EXPECT_EQ(Run("read /proc/stat"), Prints(stat));
  EXPECT_THAT(Run(read + " --context z").err,
              EndsWith("default context \"z\" not found in config\n"));
}

TEST_F(MockTalosctl, ReadsAConfigInAnyStyleOfYaml) {
  for (const char* config : {
           R"({"context": "a", "contexts": {"a": {"endpoints": ["srv1"], "nodes": ["srv1"]}}})",
           "context: a # [sic\ncontexts:\n  a: {endpoints: [\n    srv1], nodes: [srv1, ~]}\n",
           "\xEF\xBB\xBF---\r\ncontext: a\r\ncontexts:\r\n  a:\r\n    target: srv1\r\n"
           "    nodes:\r\n    - srv1\r\n    ca: |\r\n      some\r\n      text\r\n...\r\n",
           "context: a\ncontexts:\n  b: &b {endpoints: &one [srv1], nodes: [srv2]}\n"
           "  a: {<<: *b, nodes: *one}\n---\nanother: document\n",
           "e: &e {endpoints: [srv1]}\nn: &n {nodes: [srv1]}\ncontext: >-\n  a\n"
           "contexts: {a: {<<: [*e, *n]}}",
       }) {
    WriteFile(work / "config", config);
    EXPECT_EQ(Run("read /proc/stat"), Prints(stat)) << config;
  }
}

TEST_F(MockTalosctl, RefusesAConfigOfTheWrongShape) {
  const StringMap cases = {
      {"# only a comment\n", "EOF"},
      {"hello", "line 1: cannot unmarshal !!str `hello` into config.Config"},
      {"context: [a]\n", "line 1: cannot unmarshal !!seq into string"},
      {"context: a\ncontexts: 12\n",
       "line 2: cannot unmarshal !!int `12` into map[string]*config.Context"},
      {"contexts:\n  a:\n    nodes: far-too-long\n",
       "line 3: cannot unmarshal !!str `far-too...` into []string"},
      {"context: a\ncontext: b\n", "line 2: mapping key \"context\" already defined at line 1"},
      {"contexts: &a {<<: *a}", "contains itself"}};
  for (const auto& [config, message] : cases) {
    WriteFile(work / "config", config);
    EXPECT_THAT(Run(read).err, EndsWith(message + "\n")) << config;
  }
}

TEST_F(MockTalosctl, AModelThatMakesNoSenseIsNoFailureOfTheTool) {
  cluster.AddNode("greedy", {"192.0.2.99"}).Steal(0.99);
  EXPECT_THROW(Run("-e 192.0.2.99 -n 192.0.2.99 read /proc/stat"), Error);
}

TEST_F(MockTalosctl, RefusesBadUsage) {
  const StringMap cases = {
      {read + " --frob", "unknown flag: --frob"},
      {read + " --timeout=5s", "unknown flag: --timeout"},
      {read + " -n srv2", "command \"read\" is not supported with multiple nodes"},
      {"read", "accepts 1 arg(s), received 0"}};
  for (const auto& [words, message] : cases) {
    EXPECT_EQ(Run(words), Fails(message + "\n\nUsage:\n  talosctl read <path> [flags]"));
  }
  EXPECT_THAT(Run("-e 192.0.2.11 read /x").err, StartsWith("nodes are not set for the command"));
  EXPECT_EQ(Run("reboot").status, kNotModelled);
  EXPECT_EQ(Run("dmesg -f").status, kNotModelled);
}

TEST_F(MockTalosctl, RefusesABadConfig) {
  WriteFile(work / "config", "");
  EXPECT_EQ(Run(read), Fails("failed to open config file \"config\": EOF"));
  WriteFile(work / "config", "{[");
  EXPECT_EQ(Run(read), Fails("failed to open config file \"config\": yaml: line 1: did not find "
                             "expected node content"));
}

TEST_F(MockTalosctl, CreatesAMissingConfig) {
  const MockOutput first = Run(read + " --talosconfig new/config");
  EXPECT_THAT(first.err, EndsWith("talos config file is empty\n"));
  EXPECT_EQ(fs::file_size(work / "new/config"), 25U);
  EXPECT_EQ(fs::status(work / "new/config").permissions(), fs::perms{0600});
  EXPECT_EQ(Run(read + " --talosconfig new/config"), first);
}

TEST_F(MockTalosctl, CreatesNothingOutsideTheSandbox) {
  fs::create_directory_symlink(temp.path(), work / "link");
  fs::create_symlink(temp.path() / "outside", work / "dangling");
  for (const char* file : {"../outside", "link/outside", "new/../../outside", "dangling"}) {
    EXPECT_EQ(Run(read + " --talosconfig " + file).status, 1);
    EXPECT_FALSE(fs::exists(temp.path() / "outside")) << file;
  }
}

TEST_F(MockTalosctl, Faults) {
  EXPECT_EQ(
      Run(read, kRefused),
      Fails("error reading file: rpc error: code = Unavailable desc = connection error: desc = "
            "\"transport: Error while dialing: dial tcp 192.0.2.11:50000: connect: connection "
            "refused\""));
  EXPECT_EQ(Run(read, kEmpty), Prints(""));
  EXPECT_THAT(Run(read, kPermissionDenied).err, HasSubstr("PermissionDenied"));
  EXPECT_EQ(Run(read, kWarning).out, stat);
  EXPECT_THAT(Run(read, kWarning).err, StartsWith("WARNING: "));
  const MockOutput cut = Run(read, kCut);
  EXPECT_THAT(cut.out, testing::MatchesRegex("cpu .*[^\n]"));
  EXPECT_THAT(stat, StartsWith(cut.out));
  EXPECT_THAT(cut.err, StartsWith("error reading: "));
}

TEST_F(MockTalosctl, GivesUpOnASilentPortAfterTwentySeconds) {
  const auto run = Eval(kSilent, "");
  EXPECT_THAT(run, Took(20s));
  EXPECT_THAT(run, HasStderr(HasSubstr("authentication handshake failed")));
}

TEST_F(MockTalosctl, SaysThatItWasCancelled) {
  for (const TalosctlFault fault : {kSilent, kStall}) {
    const auto run = Eval(fault, "timeout -k 5 20");
    EXPECT_THAT(run, Exited(124));
    EXPECT_THAT(run, HasStderr(HasSubstr("code = Canceled desc = context canceled")));
  }
}

}  // namespace
}  // namespace whelk::mocks
