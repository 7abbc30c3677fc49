#include <gmock/gmock.h>

#include <whelk/report/github.hpp>
#include <whelk/report/mutation/mutation_annotations.hpp>

#include "mutation/sample_run.hpp"

namespace whelk {
namespace {

using testing::StartsWith;

TEST(Github, ACommandIsOneLine) {
  EXPECT_EQ(WorkflowCommand("warning", {{"file", "a,b::%\n"}, {"line", "1"}}, "%0A\r\n::c, d"),
            "::warning file=a%2Cb%3A%3A%25%0A,line=1::%250A\\x0d%0A::c, d\n");
}

TEST(Github, TextHoldsNoCommand) {
  EXPECT_EQ(WithoutWorkflowCommands("::a::\n \t\u00a0::b\nc ##[error]d ##[group]\n"),
            "\\x3a:a::\n \t\u00a0\\x3a:b\nc ##\\x5berror]d ##\\x5bgroup]\n");
  const std::string harmless = "a.bats::title\n: ${x##[a-z]} ${x##[[:space:]]} ##[";
  EXPECT_EQ(WithoutWorkflowCommands(harmless), harmless);
}

TEST(Github, PathsStartAtTheWorkspaceIfTheProjectIsInIt) {
  const TempDir folder;
  const std::filesystem::path workspace = std::filesystem::canonical(folder.path());
  std::filesystem::create_directory_symlink(".", workspace / "link");
  const MutationRun run = SampleRun({}, workspace / "sub");
  for (const auto& above : {workspace, workspace / "", workspace / "link"}) {
    EXPECT_THAT(Printed<MutationAnnotations>(run, above), StartsWith("::warning file=sub/lib.sh,"));
  }
  for (const auto& other : {workspace / "sub", workspace / "su", std::filesystem::path()}) {
    EXPECT_THAT(Printed<MutationAnnotations>(run, other), StartsWith("::warning file=lib.sh,"));
  }
}

TEST(Github, ATestThatFailsUnmutatedIsAnError) {
  FileConsole output;
  MutationAnnotations annotations(output.console, "/");
  const MutationPlan plan = SampleRun().plan;
  annotations.OnStart(plan);
  annotations.OnBaseline(plan.tests[0], {Outcome::kFailed});
  annotations.OnBaseline(plan.tests[2], {Outcome::kSkipped});
  EXPECT_EQ(output.text(),
            "::error file=project/lib_test.cpp,line=3,col=1,title=baseline::"
            "S.T fails with no mutant applied\n");
}

}  // namespace
}  // namespace whelk
