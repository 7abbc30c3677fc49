// No claim about a tool passes unless the tool's calls are journalled.
#include <whelk/support/error.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using testing::ThrowsMessage;

class UnseenCalls : public ShellTest {
 protected:
  RunResult RunTools() { return box.Eval("git status; touch f; rm -f f; echo done"); }

  // Why the matcher fails.
  static std::string Complaint(const RunResult& run, const RunMatcher& matcher) {
    testing::StringMatchResultListener why;
    return matcher.MatchAndExplain(run, &why) ? "it passes" : why.str();
  }

  Stub git{box, "git"};
};
WHELK_TEST_IN_ALL_SHELLS(UnseenCalls);

TEST_P(UnseenCalls, NoClaimThatARealToolDidNotRunPasses) {
  const RunResult run = RunTools();
  for (const RunMatcher& matcher : {
           LacksCall(To("rm")),
           LacksCall(AllOf(HasArg("-f"), To("rm"))),
           LacksCall(AnyOf(To("sleep"), To("rm"))),
           LacksCall(Not(AnyOf(Not(To("rm")), HasArg("-i")))),
           LacksCall(To(AnyOf("sleep", "rm"))),
           LacksCall(To(StartsWith("rm"))),
           LacksCall(testing::Field(&Call::tool, "rm")),
           HasCalls(0U, To("rm")),
           HasCalls(testing::Le(1U), AnyOf(To("git"), To("rm"))),
           EveryCall(AnyOf(To("git"), To("rm")), HasArg("status")),
           EveryCall(testing::_, Not(To("rm"))),
       }) {
    EXPECT_THAT(Complaint(run, matcher), HasSubstr("box.Journal(\"rm\")"))
        << testing::DescribeMatcher<const RunResult&>(matcher);
  }
}

TEST_P(UnseenCalls, NegationCannotPassOnUnrecordedCalls) {
  const RunResult run = RunTools();
  const auto explains = ThrowsMessage<Error>(HasSubstr("calls to `rm` cannot be seen"));
  for (const RunMatcher& matcher :
       {HasCall(To("rm")), HasCalls(1U, To("rm")), HasCallsInOrder({To("git"), To("rm")})}) {
    EXPECT_THAT([&] { return testing::Value(run, Not(matcher)); }, explains);
  }
  EXPECT_THAT([&] { return run.CallsTo("rm"); }, explains);
}

TEST_P(UnseenCalls, EachCauseIsNamed) {
  box.Hide("sed");
  const RunResult run = RunTools();
  EXPECT_THAT(Complaint(run, LacksCall(To("echo"))), HasSubstr("built into"));
  EXPECT_THAT(Complaint(run, LacksCall(To("cd"))), HasSubstr("built into"));
  EXPECT_THAT(Complaint(run, LacksCall(To("sed"))), HasSubstr("it is hidden"));
  EXPECT_THAT(Complaint(run, LacksCall(To("/bin/rm"))), HasSubstr("bare name"));
  EXPECT_THAT(Complaint(run, LacksCall(To(AnyOf("date", "sleeep")))), HasSubstr("is `sleep`"));
  EXPECT_THAT(Complaint(run, LacksCall(To(StartsWith("kube")))), HasSubstr("no tool on the"));
  EXPECT_THAT(Complaint(run, LacksCall(AllOf(To("git"), HasStdin("secret")))),
              HasSubstr("ReadStdin()"));
}

TEST_P(UnseenCalls, ClaimsThatTheJournalProvesStillPass) {
  const CallMatcher either = AnyOf(To("git"), To("rm"));
  EXPECT_THAT(RunTools(),
              AllOf(HasCall(either), HasCalls(testing::Ge(1U), either), HasCallsInOrder({either}),
                    Not(HasCall(To("sleep"))), LacksCall(To(StartsWith("slee"))),
                    LacksCall(HasArg("push")), LacksCall(AllOf(To("sleep"), Not(To("rm"))))));
}

TEST_P(UnseenCalls, AJournalledToolStillDoesItsWork) {
  box.Journal("rm");
  box.Journal("mv");
  EXPECT_THAT(RunTools(),
              AllOf(Succeeded(), LeftNoArtifacts(), LacksCall(To("mv")),
                    HasCallsInOrder({To("git"), AllOf(To("rm"), ArgsAre({"-f", "f"}))})));
  EXPECT_THAT(box.Eval("rm absent"), AllOf(Exited(1), HasStderr(HasSubstr("absent"))));
  box.Journal("sh");
  EXPECT_THAT(box.Eval("sh -c 'echo a'"), AllOf(HasStdout("a\n"), HasCall(To("sh"))));
  box.Journal("echo");
  EXPECT_THAT([&] { RunTools(); }, ThrowsMessage<Error>(HasSubstr("runs its own echo")));
}

TEST_P(UnseenCalls, AClaimAboutAllOtherToolsNeedsAllJournalled) {
  const RunMatcher only_git = LacksCall(Not(To("git")));
  EXPECT_THAT(Complaint(RunTools(), only_git), HasSubstr("JournalRealTools()"));
  box.JournalRealTools();
  box.Allow("uname");
  EXPECT_THAT(box.Eval("git; echo"), only_git);
  EXPECT_THAT(Complaint(box.Eval("git; uname"), only_git), HasSubstr("which called uname"));
  EXPECT_THAT(Complaint(box.Eval("git; echo"), LacksCall(To("echo"))), HasSubstr("built into"));
}

TEST_P(UnseenCalls, ASweepSeesRealToolsAndThenRestoresTheJournal) {
  box.Journal("rm");
  Sweep sweep(box, [&] { return box.Eval("date; mv a b || :; date"); });
  const SweepResult result = sweep.Expect("copies nothing", LacksCall(To("cp"))).Run(1, 100);
  EXPECT_THAT(result.unhealthy, testing::IsEmpty());
  const RunResult run = RunTools();
  EXPECT_THAT(run, HasCall(To("rm")));
  EXPECT_THAT(Complaint(run, LacksCall(To("cp"))), HasSubstr("cannot be seen"));
}

}  // namespace
}  // namespace whelk
