// Tests how every collector limits the time of one read, and reports its outcome.
#include "fixture.hpp"

namespace whelk::collectors {

RULE(PER_NODE, EveryReadIsBounded) {
  const auto run = t.Collect();
  EXPECT_THAT(run, EveryCall(ClusterCall(), IsBoundedBy(20s, 5s)));
  EXPECT_THAT(run, EveryCall(To("kubectl"), HasFlag("--request-timeout", "20s")));
}

RULE(PER_SOURCE, BoundsFollowTheSettings) {
  if (t.reads_console()) {
    t.ExpectCozystackToFail("Cozystack's console has fixed bounds", "timeout -k 5s 30s");
  }
  t.box.Assign("COZY_DIAG_READ_TIMEOUT", "7");
  t.box.Assign("COZY_DIAG_READ_GRACE", "2");
  const auto run = t.Collect();
  EXPECT_THAT(run, EveryCall(ClusterCall(), IsBoundedBy(7s, 2s)));
  EXPECT_THAT(run, EveryCall(To("kubectl"), HasFlag("--request-timeout", "7s")));
}

RULE(PAIRED, BadBoundsFallBackToTheDefaults) {
  t.box.Assign("COZY_DIAG_READ_TIMEOUT", "0");
  t.box.Assign("COZY_DIAG_READ_GRACE", "2s");
  const auto run = t.Collect();
  EXPECT_THAT(run, EveryCall(ClusterCall(), IsBoundedBy(20s, 5s)));
  EXPECT_THAT(run.err, AllOf(HasSubstr("READ_TIMEOUT"), HasSubstr("READ_GRACE")));
}

RULE(PER_SOURCE, ReadsRunWithoutTimeout) {
  if (t.reads_console()) {
    t.ExpectCozystackToFail("Cozystack's console needs timeout",
                            "failed to list tenant virt-launcher Pods");
  }
  t.box.Hide("timeout");
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), HasCall(t.Read())));
  EXPECT_THAT(run, HasArtifact(t.Capture(), LastLine("[capture exit code: 0]")));
}

RULE(ALL, NoReadTakesTheCallersStdin) {
  t.ExpectCozystackToFail("Cozystack leaves kubectl on the caller's stdin",
                          "has stdin .* this one does not: kubectl");
  t.GrowTo(2);
  t.box.Stdin("the caller's\n");
  t.kubectl.ReadStdin();
  t.talosctl.ReadStdin();
  EXPECT_THAT(t.Collect(), EveryCall(ClusterCall(), HasStdin("")));
}

RULE(PER_SOURCE, FailedReadKeepsItsStderr) {
  t.On(t.Read(), Reply().Err("  denied\\n\nno newline").Exit(3));
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), LeftNoTempFiles(), LacksArtifact(t.Path("*WARNINGS*"))));
  EXPECT_THAT(run.File(t.Capture(1, "read-error.log")), StartsWith("  denied\\n\nno newline"));
  EXPECT_THAT(run.File(t.Capture()), HasSubstr("read-error.log"));
  EXPECT_THAT(run.File(t.Capture()), LastLine("[capture exit code: 3]"));
}

RULE(PER_SOURCE, FailedReadIsUnknown) {
  if (t.reads_console()) {
    t.ExpectCozystackToFail("Cozystack's console has words of its own",
                            "returned no console at all");
  }
  t.On(t.Read(), Reply().Err("denied\n").Exit(1));
  EXPECT_THAT(t.Collect().File(t.Capture()),
              AllOf(HasSubstr("unknown"), HasSubstr("not read"), Lacks("incomplete")));
}

RULE(PER_SOURCE, SilentFailurePointsAtNoFile) {
  t.On(t.Read(), Reply().Exit(1));
  const auto run = t.Collect();
  EXPECT_THAT(run, HasArtifact(t.Capture(), Lacks("read-error.log")));
  EXPECT_THAT(run, LacksArtifact(t.Path("*read-error.log")));
}

RULE(ALL, NoteNamesTheFileBesideIt) {
  t.ExpectCozystackToFail("Cozystack's notes give only the end of the file's name",
                          "; see (the )?read-error.log");
  t.On(t.Read(), Reply().Err("denied\n").Exit(1));
  const std::string name = std::filesystem::path(t.Capture(1, "read-error.log")).filename();
  EXPECT_THAT(t.Collect(), HasArtifact(t.Capture(), HasSubstr("failed (exit 1); see " + name)));
}

RULE(PER_SOURCE, EmptyAnswerIsUnknown) {
  if (t.reads_console()) {
    t.ExpectCozystackToFail("Cozystack's console has words of its own",
                            "returned nothing; see POD-STATE.txt");
  }
  t.On(t.Read(), Reply());
  EXPECT_THAT(t.Collect(),
              HasArtifact(t.Capture(), AllOf(HasSubstr("unknown"), Lacks("not read"))));
}

RULE(ALL, EmptyAnswerSaysThatItWasEmpty) {
  if (!t.reads_console() && !t.reads_talos()) {
    t.ExpectCozystackToFail("Cozystack reports it as no rows", "answered and reported no");
  }
  t.On(t.Read(), Reply());
  EXPECT_THAT(t.Collect(), HasArtifact(t.Capture(), HasSubstr("returned nothing")));
}

RULE(PER_SOURCE, WarningOnSuccessStaysOutOfTheCapture) {
  t.On(t.Read(), [&](const Call& call) { return t.Healthy(call).Err("Warning: old API\n"); });
  const auto run = t.Collect();
  EXPECT_THAT(run, HasArtifact(t.Capture(1, "READ-WARNINGS.txt"), "Warning: old API\n"));
  EXPECT_THAT(run, LacksArtifact(t.Path("*read-error.log")));
  EXPECT_THAT(run.File(t.Capture()),
              AllOf(Lacks("old API"), Lacks("incomplete"), Lacks("unknown")));
}

RULE(ALL, CutReadKeepsWhatCame) {
  if (t.reads_console()) {
    t.ExpectCozystackToFail("Cozystack's console has words of its own",
                            "console output is truncated");
  }
  t.On(t.Read(), Reply().Out(t.collector.row + "\n").Err("unexpected EOF\n").Exit(1));
  EXPECT_THAT(t.Collect().File(t.Capture()),
              AllOf(StartsWith(t.collector.row), HasSubstr("incomplete"), Lacks("unknown")));
}

RULE(PER_SOURCE, CutLineIsEnded) {
  if (t.reads_console() || t.reads_talos()) {
    t.ExpectCozystackToFail("Cozystack does not end this cut line",
                            "10these counters|eth0console output");
  }
  t.On(t.Read(), Reply().Out(t.collector.row).ThenHang());
  EXPECT_THAT(t.Collect(), HasArtifact(t.Capture(), StartsWith(t.collector.row + "\n")));
}

RULE(PAIRED, HungReadEndsWith124) {
  t.On(t.Read(), Reply().ThenHang());
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), Took(20s), LeftNoProcesses()));
  EXPECT_THAT(run, HasArtifact(t.Capture(), LastLine("[capture exit code: 124]")));
}

RULE(PAIRED, ReadThatIgnoresTermEndsWith137) {
  t.On(t.Read(), Reply().IgnoreTerm().ThenHang());
  const auto run = t.Collect();
  EXPECT_THAT(run, AllOf(Succeeded(), Took(25s), LeftNoProcesses()));
  EXPECT_THAT(run, HasArtifact(t.Capture(), LastLine("[capture exit code: 137]")));
}

RULE(ALL, TimeoutAndKillAreToldApartInWords) {
  t.ExpectCozystackToFail("Cozystack tells them apart by status",
                          "died without a word|failed silently");
  t.On(t.Read(), Reply().Exit(124));
  EXPECT_THAT(t.Collect().File(t.Capture()),
              AllOf(HasSubstr("timed out, with 20s"), Lacks("killed")));
  t.On(t.Read(), Reply().Exit(137));
  EXPECT_THAT(t.Collect().File(t.Capture()), AllOf(HasSubstr("killed"), Lacks("timed out")));
}

RULE(COUNTERS, StampBracketsTheReadAlone) {
  t.On(Listing(), [&](const Call& call) { return t.Healthy(call).After(3s); });
  t.On(t.Read(), [&](const Call& call) { return t.Healthy(call).After(7s); });
  EXPECT_THAT(t.Collect().File(t.Capture()),
              ContainsRegex("\n\\[read attempted from 1767225603 to 1767225610 epoch seconds]\n+"
                            "\\[capture exit code: 0]\n$"));
}

RULE(COUNTERS, FailedReadIsStampedWithoutClaimingASample) {
  t.On(t.Read(), Reply().Wait(2s).Exit(1));
  EXPECT_THAT(t.Collect().File(t.Capture()),
              AllOf(HasLine("[read attempted from 1767225600 to 1767225602 epoch seconds]"),
                    Lacks("sampled")));
}

RULE(PAIRED, WholeReadingSaysHowToGetARate) {
  EXPECT_THAT(t.Collect().File(t.Capture()), AllOf(HasSubstr("sampled"), HasSubstr("subtract")));
}

RULE(PAIRED, EmptyReadingIsNotToBeSubtracted) {
  t.On(t.Read(), Reply());
  const auto run = t.Collect();
  EXPECT_THAT(run, Succeeded());
  EXPECT_THAT(run.File(t.Capture()), AllOf(Lacks("sampled"), Lacks("subtract")));
}

RULE(PAIRED, CutReadingIsNotToBeSubtracted) {
  t.On(t.Read(), Reply().Out(t.collector.row + "\n").Exit(1));
  const auto run = t.Collect();
  EXPECT_THAT(run, Succeeded());
  EXPECT_THAT(run.File(t.Capture()), AllOf(Lacks("sampled"), Lacks("subtract")));
}

RULE(PAIRED, SecondSampleSitsBesideTheFirst) {
  const std::string first = t.Collect().File(t.Capture());
  t.box.Advance(12s);
  t.collector.command.back() = '2';
  const auto run = t.Collect();
  EXPECT_THAT(run, HasArtifact(t.Capture(), first));
  EXPECT_THAT(run, HasArtifact("**/sample-2/srv1.txt", HasSubstr("from 1767225612 ")));
}

RULE(PAIRED, BadSampleNumberWritesNothing) {
  OURS("a check on the sample number");
  t.collector.command.pop_back();
  for (const char* sample : {"", "1/../../../../..", "one"}) {
    const auto run = t.box.Eval(t.collector.command + sample);
    EXPECT_THAT(run, AllOf(Exited(1), LeftNoArtifacts(), HasStderr(HasSubstr("must be a number"))));
  }
}

TEST_P(WorkerCpu, NothingOfOneReadCarriesOverToTheNext) {
  OURS("a scratch directory");
  GrowTo(2);
  On(Read(), [&](const Call& call) { return Healthy(call).Err("one\n\ntwo\n"); });
  const auto run = Collect();
  EXPECT_THAT(run.File(Capture(2)), AllOf(HasSubstr("launcher-2"), Lacks("launcher-1")));
  EXPECT_THAT(run, HasArtifact(Capture(2, "READ-WARNINGS.txt"), "one\n\ntwo\n"));
}

}  // namespace whelk::collectors
