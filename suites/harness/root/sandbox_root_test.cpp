// The private root of a Sandbox.
#include <whelk/support/error.hpp>
#include <whelk/testing/testing.hpp>

#include "root_project.hpp"

namespace whelk {
namespace {

class SandboxRoot : public testing::TestWithParam<Shell> {
 protected:
  void SetUp() override {
    if (!HasUserNamespaces()) GTEST_SKIP() << "user namespaces are forbidden here";
  }

  Sandbox box{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Shells, SandboxRoot, testing::ValuesIn(kAllShells));

TEST_P(SandboxRoot, RunsAScriptWithFilesStubsAndTheClock) {
  box.RootFile("/etc/whelk-test.name", "name\n");
  box.Stub("whelk-test-tool", Reply().Out("stub\n"));
  box.Stage("a.sh", R"sh(#!/usr/bin/env sh
    PATH=/usr/bin:/bin
    { id -u; cat /etc/whelk-test.name; /sbin/whelk-test-tool; } >/etc/whelk-test.conf
    /bin/sleep 600
    echo artifact >report
  )sh");

  const RunResult run = box.Exec("a.sh");

  EXPECT_EQ(run.Root().File("etc/whelk-test.conf"), "0\nname\nstub\n") << run.err;
  EXPECT_EQ(run.File("report"), "artifact\n");
  EXPECT_EQ(run.elapsed, std::chrono::minutes(10));
  EXPECT_THAT(run.leftovers, testing::IsEmpty());
  EXPECT_TRUE(std::filesystem::exists(box.root_directory() / "etc/whelk-test.conf"));
  EXPECT_FALSE(std::filesystem::exists("/etc/whelk-test.conf"));
}

TEST_P(SandboxRoot, HidesAToolAndReportsWhatIsLeftRunning) {
  EXPECT_THROW(box.Eval(":").Root(), Error);
  box.UseRoot();
  box.Hide("fmt");
  box.Stub("daemon", Reply().ThenHang());
  EXPECT_EQ(box.Eval("[ -e /usr/bin/fmt ]").status, 1);
  EXPECT_THAT(box.Eval("daemon &").leftovers,
              testing::UnorderedElementsAre("whelk-root", testing::HasSubstr("daemon")));
}

}  // namespace
}  // namespace whelk
