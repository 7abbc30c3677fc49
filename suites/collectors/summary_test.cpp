// Tests the collector of each kubelet's /stats/summary.
#include "fixture.hpp"

namespace whelk::collectors {

class KubeletSummary : public CollectorTest {
 protected:
  KubeletSummary()
      : CollectorTest({.command = "cozy_capture_kubelet_summary 1",
                       .directory = "kubelet-summary/sample-1",
                       .row = {},
                       .ours = true}) {}

  std::string Json(int worker = 1) const { return Capture(worker, "json"); }
};
WHELK_TEST_IN_ALL_SHELLS(KubeletSummary);

TEST_P(KubeletSummary, KeepsEachAnswerApartFromItsNotes) {
  GrowTo(2);
  AddWorkerPod("virt-launcher-b", "srv1");
  box.Stage(Json(9), "stale");
  On(SummaryRead(), [&](const Call& call) { return Healthy(call).After(7s); });
  const auto run = Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), HasOutput(IsEmpty()), LeftNoTempFiles()));
  EXPECT_THAT(run, ArtifactsAre(Path("*"), {"srv1.json", "srv1.txt", "srv2.json", "srv2.txt"}));
  EXPECT_THAT(run, EveryCall(SummaryRead(),
                             AllOf(IsBoundedBy(20s, 5s), HasFlag("--request-timeout", "20s"))));
  EXPECT_EQ(run.File(Json(2)), SummaryText(cluster, cluster.nodes().back(), kEpoch + 7s));
  EXPECT_EQ(run.File(Capture(2)),
            "[these counters were sampled inside the bracket below; for a rate, subtract sample 1"
            " from its sibling in sample 2 and divide by the time between them]\n"
            "[read attempted from 1767225607 to 1767225614 epoch seconds]\n"
            "[capture exit code: 0]\n");
}

TEST_P(KubeletSummary, AnswerIsKeptByteForByte) {
  box.Stub("rm", Reply());  // Each answer must then also overwrite the previous one.
  for (const char* answer : {"{}", "{}\n", "\n\n {\"a\":  \"\\n%s *\"} \r\n\n"}) {
    On(SummaryRead(), Reply().Out(answer));
    EXPECT_THAT(Collect(), HasArtifact(Json(), answer));
  }
}

TEST_P(KubeletSummary, CutAnswerIsKeptAndIncomplete) {
  On(SummaryRead(), Reply().Out("{\n \"no").Err("slow\n").ThenHang());
  const auto run = Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), HasArtifact(Json(), "{\n \"no")));
  EXPECT_EQ(run.File(Capture()),
            "[this kubelet's summary is incomplete: the read timed out, with 20s allowed"
            " (exit 124); see srv1.read-error.log]\n"
            "[read attempted from 1767225600 to 1767225620 epoch seconds]\n"
            "[capture exit code: 124]\n");
}

TEST_P(KubeletSummary, NoAnswerLeavesNoJson) {
  for (const int status : {0, 1}) {
    On(SummaryRead(), Reply().Exit(status));
    const auto run = Collect();
    EXPECT_THAT(run, ArtifactsAre(Path("*"), {"srv1.txt"}));
    EXPECT_THAT(run.File(Capture()), AllOf(HasSubstr("is unknown"), Lacks("subtract")));
  }
}

TEST_P(KubeletSummary, AnswerThatCannotBeStoredIsNotWhole) {
  On(SummaryRead(), [&](const Call& call) {
    std::filesystem::create_symlink("/dev/full", box.directory() / Json());
    return Healthy(call);
  });
  EXPECT_THAT(Collect().File(Capture()),
              AllOf(HasSubstr("incomplete: the collecting machine"), Lacks("subtract")));
}

TEST_P(KubeletSummary, FullDiskKeepsWhatCame) {
  const std::string start = "{\n \"a  *\": \"";
  On(SummaryRead(), Reply().Out(start + std::string(8192, '-')));
  const auto run = box.Eval("trap '' XFSZ; ulimit -f 4; " + collector.command);
  EXPECT_THAT(run, HasArtifact(Json(), StartsWith(start)));
  EXPECT_THAT(run, HasArtifact(Capture(), HasSubstr("incomplete: the collecting machine")));
}

TEST_P(KubeletSummary, JoinsThePairWhenAskedFor) {
  box.Export("COZY_DIAG_KUBELET_SUMMARY", "1");
  const auto run = RunPhase();
  EXPECT_THAT(run, AllOf(Took(12s), HasOutput(Lacks("WARNING")), HasCalls(2U, SummaryRead())));
  EXPECT_THAT(run, HasCallsInOrder({ProcStatRead(), SummaryRead(), To("sleep"), ProcStatRead(),
                                    SummaryRead()}));
  EXPECT_THAT(run, HasArtifact("**/sample-1/srv1.json", HasSubstr("T00:00:00Z")));
  EXPECT_THAT(run, HasArtifact("**/sample-2/srv1.json", HasSubstr("T00:00:12Z")));
}

TEST_P(KubeletSummary, StaysOutOfThePairOtherwise) {
  EXPECT_THAT(RunPhase(), AllOf(HasOutput(Lacks("WARNING")), LacksCall(SummaryRead())));
  box.Assign("COZY_DIAG_KUBELET_SUMMARY", "yes please");
  EXPECT_THAT(RunPhase(), AllOf(LacksCall(SummaryRead()),
                                HasStderr(HasLine("WARNING: ignoring COZY_DIAG_KUBELET_SUMMARY="
                                                  "'yes please', which must be 0 or 1; using 0"))));
}

TEST_P(KubeletSummary, NeedsASampleNumber) {
  EXPECT_THAT(box.Call("cozy_capture_kubelet_summary"),
              AllOf(Exited(1), LeftNoArtifacts(), HasStderr(HasSubstr("must be a number"))));
}

}  // namespace whelk::collectors
