// Tests how stubs answer calls and how the journal records those calls.
#include <csignal>

#include <gtest/gtest-spi.h>

#include <whelk/support/error.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

class Stubs : public ShellTest {
 protected:
  void Always(const Reply& reply) { ON_CALL(tool, Run).WillByDefault(reply); }
  Stub tool{box, "tool"};
};
WHELK_TEST_IN_ALL_SHELLS(Stubs);

TEST_P(Stubs, AreAnsweredLiveAndInSequence) {
  const testing::InSequence in_order;
  EXPECT_CALL(tool, Run(ArgsAre({"poll"}))).Times(2).WillRepeatedly(Reply().Err("no\n").Exit(1));
  EXPECT_CALL(tool, Run(ArgsAre({"poll"}))).WillOnce(Reply().Out("id-7")).RetiresOnSaturation();
  EXPECT_CALL(tool, Run(ArgsAre({"fetch", "id-7"})));
  const auto run = box.Eval("until id=$(tool poll); do sleep 10; done; tool fetch $id");
  EXPECT_THAT(run, AllOf(Succeeded(), HasStderr("no\nno\n"), Took(20s)));
}

TEST_P(Stubs, FailTheTestOnAnUnexpectedCall) {
  EXPECT_CALL(tool, Run(HasArg("wanted"))).Times(testing::AnyNumber());
  EXPECT_NONFATAL_FAILURE(box.Call("tool", "other one"), "Actual: tool 'other one'");
}

TEST_P(Stubs, WorkWhereverACommandDoes) {
  Always(Reply().Out("x\n"));
  for (const char* code :
       {"tool | cat", "echo $(tool)", "tool & wait", "timeout 5 tool", "env -i tool",
        "env -i timeout 5 sh -c tool", "echo a | xargs tool", "tool <&-", "cd /; exec tool",
        "ln -s $(command -v tool) alias; ./alias"}) {
    EXPECT_THAT(box.Eval(code), AllOf(Succeeded(), HasStdout("x\n"), HasCalls(1, To("tool"))));
  }
}

TEST_P(Stubs, SeeTheArgumentsEnvironmentDirectoryAndInput) {
  tool.ReadStdin();
  EXPECT_CALL(tool, Run(AllOf(ArgsAre({"", "a\nb"}), HasEnv("K", "v=w"), HasStdin("piped\n"),
                              Field(&Call::directory, box.directory() / "d"))));
  box.Eval("mkdir d; cd d; echo piped | K=v=w tool '' 'a\nb'");
}

TEST_P(Stubs, LeaveStdinAloneUnlessAsked) {
  box.Stdin("mine\n");
  EXPECT_THAT(box.Eval("tool; cat"), HasStdout("mine\n"));
}

TEST_P(Stubs, PrintAndWaitInTheOrderGiven) {
  Always(Reply().Out("a").Wait(2s).Err("b").Wait(2s).Out("c").After(1s));
  EXPECT_THAT(box.Eval("tool 2>&1"), AllOf(HasStdout("abc"), Took(5s)));
  EXPECT_THAT(box.Eval("timeout 4 tool 2>&1"), AllOf(HasStdout("ab"), Exited(124)));
}

TEST_P(Stubs, CanStopPartWay) {
  Always(Reply().Out("one\n").Out("two\n").CutAfter(6).ThenDieOf(SIGKILL));
  EXPECT_THAT(box.Eval("tool >cut"), AllOf(Exited(137), HasArtifact("cut", "one\ntw")));
}

TEST_P(Stubs, PrintMoreThanAPipeHoldsAndDieOfAClosedOne) {
  Always(Reply().Out(std::string(3'000'000, '\n')));
  EXPECT_THAT(box.Eval("tool | { sleep 5; wc -c; }"), AllOf(HasStdout("3000000\n"), Took(5s)));
  EXPECT_THAT(box.Eval("{ tool || echo $? >&2; } | head -n 1"), HasStderr("141\n"));
  EXPECT_THAT(box.Eval("tool >/dev/full"), AllOf(Exited(1), HasStderr(HasSubstr("No space"))));
}

TEST_P(Stubs, HangUntilTermOrUntilKill) {
  Always(Reply().Out("partial").ThenHang().OnTerm("cancelled\n", 1));
  EXPECT_THAT(box.Eval("timeout -k 5 20 tool"),
              AllOf(Exited(124), Took(20s), HasOutput("partialcancelled\n")));
  Always(Reply().ThenHang().IgnoreTerm());
  EXPECT_THAT(box.Eval("timeout -k 5 20 tool"), AllOf(Exited(137), Took(25s)));
}

TEST_P(Stubs, AHangThatNothingCanEndIsReportedWithoutWaiting) {
  Always(Reply().ThenHang());
  const auto run = box.Eval("sleep 7 & tool | cat");
  EXPECT_EQ(run.ending, RunResult::Ending::kHung);
  EXPECT_EQ(run.elapsed, 7s);
}

TEST_P(Stubs, AreJournalledWithTimeStatusAndTightestBound) {
  Always(Reply().After(2s).Exit(3));
  const auto run = box.Eval(R"(tool || timeout -k 1 9 sh -c 'timeout 60 env -i tool' ||
                               timeout --foreground 8 tool || timeout 0 tool)");
  EXPECT_THAT(run.CallsTo("tool"),
              ElementsAre(AllOf(StartsAt(0s), Not(IsBounded()), Field(&Call::took, 2s)),
                          AllOf(StartsAt(2s), IsBoundedBy(9s, 1s), Field(&Call::status, 3)),
                          IsBoundedBy(8s), Not(IsBounded())));
}

TEST_P(Stubs, ATimeoutBesideACallDoesNotBoundIt) {
  const auto run = box.Eval("timeout 9 sleep 5 & sleep 1; tool; wait");
  EXPECT_THAT(run, EveryCall(To("tool"), Not(IsBounded())));
}

// The stub's process is stopped just before a reply that is larger than a socket's buffer.
class StoppedStub : public testing::Test {
 protected:
  static constexpr std::size_t kReplySize = std::size_t{16} << 20;

  StoppedStub() {
    box.Stub("tool", [this](const Call& call) {
      pid = std::stoi(call.args.at(0));
      ::kill(pid, SIGSTOP);
      return Reply().Out(std::string(kReplySize, 'x'));
    });
    box.Stub("resume", [this](const Call&) { return Reply().Exit(::kill(pid, SIGCONT)); });
    box.Stage("call", "#!/bin/sh\nexec tool $$\n");
  }

  Sandbox box;
  pid_t pid = 0;
};

TEST_F(StoppedStub, DoesNotHoldUpTheDeadline) {
  box.Deadline(500ms);
  EXPECT_THAT(box.Eval("./call"), Not(Succeeded()));
}

TEST_F(StoppedStub, DoesNotHoldUpOtherCallsAndGetsItsWholeReply) {
  EXPECT_THAT(box.Eval("./call | wc -c & sleep 1; resume; wait"),
              HasStdout(std::to_string(kReplySize) + '\n'));
}

TEST_P(Stubs, CallingARemovedStubIsAnError) {
  {
    const Stub gone(box, "gone");
  }
  EXPECT_THAT([&] { box.Call("gone"); }, testing::ThrowsMessage<Error>(HasSubstr("out of scope")));
  EXPECT_THAT(box.Call("tool"), Succeeded());
}

}  // namespace
}  // namespace whelk
