// Tests the rules of the diagnosis, and the matchers for rates.
#include <whelk/rates_testing/matchers.hpp>

#include "../figures.hpp"

namespace whelk::rates::diagnosing {

using enum Finding;
using testing::_;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

Figures LowSteal() { return Figures().Steal("srv1", 0.01); }
RatesMatcher Is(const std::vector<Finding>& findings) { return HasDiagnosis({}, findings); }

TEST(Diagnosis, HeldNeedsBothUsageAndThrottling) {
  EXPECT_THAT(LowSteal().Cpu(Guest(), 1.6, 2, 0.25), Is({kHeldAtLimit}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 2, 2, 0.24), Is({kNoneOfThese}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 1.58, 2, 1), Is({kCannotTell}));
}

TEST(Diagnosis, RareIsAgainstOneCoreOrALowerLimit) {
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.19, 8), Is({kRarelyScheduled}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.2, 8), Is({kNoneOfThese}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.05, 1, 0.9), Is({kRarelyScheduled}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.1, 0.1, 1), Is({kHeldAtLimit}));
}

TEST(Diagnosis, UncappedWorkerIsJudgedByUsageAlone) {
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.1), Is({kRarelyScheduled}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 4), Is({kNoneOfThese}));
  EXPECT_THAT(Diagnose(LowSteal().Cpu(Guest(), 4)).at(0).figures,
              Contains(HasSubstr("no CPU limit")));
}

TEST(Diagnosis, StealIsThatOfTheWorkersOwnNodeAndReport) {
  Figures figures = LowSteal().Cpu(Guest(), 0.5).Cpu(Guest("2"), 0.5).Steal("srv2", 0.1);
  figures.In("other").Steal("srv1", 0.5);
  EXPECT_THAT(figures, HasDiagnosis(Guest(), {kNoneOfThese}));
  EXPECT_THAT(figures, HasDiagnosis(Guest("2"), {kSteal}));
}

TEST(Diagnosis, NamesEveryCause) {
  EXPECT_THAT(Figures().Cpu(Guest(), 0.1).Steal("srv1", 0.3), Is({kRarelyScheduled, kSteal}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0, 1).NextReading().Cpu(Guest(), 1, 1, 1),
              Is({kHeldAtLimit, kRarelyScheduled}));
}

TEST(Diagnosis, NeverClearsAWorkerWithAFigureMissingThatCouldMatter) {
  const Figures whole = LowSteal().Cpu(Guest(), 0.9, 1);
  ASSERT_THAT(whole, Is({kNoneOfThese}));
  for (const Rate& rate : whole.rates) {
    // The limit cannot matter to a busy worker that was never throttled.
    if (rate.metric == metric::kLimit || rate.metric == metric::kLimitRatio) continue;
    const Figures rates =
        Figures(whole).AddUnavailable(rate.metric, rate.subject, "lost", rate.source);
    EXPECT_THAT(rates, Is({kCannotTell})) << rate.metric;
    EXPECT_THAT(Diagnose(rates).at(0).unknowns, ElementsAre(HasSubstr("unknown: lost.")));
  }
  EXPECT_THAT(Figures().Cpu(Guest(), 0.5, 1), Is({kCannotTell}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.5).AddUnavailable(metric::kLimit, Guest(), "odd"),
              Is({kCannotTell}));
  EXPECT_THAT(Figures(whole).NextReading().AddUnavailable("", {"srv1"}, "cut"), Is({kCannotTell}));
}

TEST(Diagnosis, StealIsNeededForEachIntervalOfTheWorker) {
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.5).NextReading().Cpu(Guest(), 0.5), Is({kCannotTell}));
}

TEST(Diagnosis, ASummaryAddsNoSecondWorkerToRawScrapes) {
  Subject raw = Guest();
  raw.node.clear();
  EXPECT_THAT(Figures().Cpu(raw, 0.5).Steal("", 0).Add(metric::kContainerUsage, Guest(), 0.5,
                                                       Source::kSummary),
              Is({kNoneOfThese}));
}

TEST(Diagnosis, CauseStandsBesideWhatIsUnknown) {
  const Figures rates =
      Figures().Cpu(Guest(), 1, 1, 1).AddUnavailable("", {}, "no talosconfig", Source::kProcStat);
  EXPECT_THAT(rates, Is({kHeldAtLimit}));
  EXPECT_THAT(Diagnose(rates).at(0).unknowns, ElementsAre("Steal is unknown: no talosconfig."));
}

TEST(Diagnosis, BoundsMustBeOnOneSideOfAThreshold) {
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.9, 1, 1).AddBounds(0.1), Is({kHeldAtLimit}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.9, 1, 1).AddBounds(0.2), Is({kCannotTell}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.19).AddBounds(0.1), Is({kCannotTell}));
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.8, 1, 0).AddBounds(0.2), Is({kNoneOfThese}));
}

TEST(Diagnosis, SidecarIsNotDiagnosedInPlaceOfTheGuest) {
  Subject sidecar = Guest();
  sidecar.container = "guest-console-log";
  EXPECT_THAT(LowSteal().Cpu(sidecar, 0.015, 0.015, 1).Cpu(Guest(), 0.5, 1), Is({kNoneOfThese}));
  EXPECT_THAT(LowSteal().Cpu(sidecar, 0.015, 0.015, 1), HasDiagnosis(Guest(), {kCannotTell}));
}

TEST(Diagnosis, WithoutAComputeContainerTheBusiestIsJudged) {
  const Subject main{"srv1", "tenant", "vm-1", "main"};
  const Subject agent{"srv1", "tenant", "vm-1", "agent"};
  EXPECT_THAT(LowSteal().Cpu(agent, 0.01).Cpu(main, 0.5), HasDiagnosis(main, {kNoneOfThese}));
  EXPECT_THAT(LowSteal().Cpu(agent, 0.01).AddUnavailable("", main, "fell"),
              HasDiagnosis(main, {kCannotTell}));
}

TEST(Diagnosis, OtherPodsOfARawScrapeAppearOnlyIfHeld) {
  const Subject dns{"", "kube-system", "dns", "dns"};
  EXPECT_THAT(Diagnose(Figures().Cpu(dns, 0.01, 1)), IsEmpty());
  EXPECT_THAT(Figures().Cpu(dns, 1, 1, 1), Is({kHeldAtLimit}));
}

TEST(Diagnosis, ProcStatAloneNamesOnlyANodeThatLosesTime) {
  const Figures rates = LowSteal().Steal("srv2", 0.2);
  EXPECT_THAT(Diagnose(rates), SizeIs(1));
  EXPECT_THAT(rates, HasDiagnosis({"srv2"}, {kSteal}));
  EXPECT_THAT(Figures(rates).Cpu(Guest(), 0.5), Is({kNoneOfThese}));
}

TEST(Diagnosis, SummaryAloneCannotTell) {
  EXPECT_THAT(LowSteal().Add(metric::kContainerUsage, Guest(), 0.5, Source::kSummary),
              Is({kCannotTell}));
}

TEST(Diagnosis, NoteOnTheWholeReportLeavesAWorkersFiguresStanding) {
  EXPECT_THAT(LowSteal().Cpu(Guest(), 0.5).NextReading().AddUnavailable("", {}, "truncated"),
              Is({kNoneOfThese}));
  EXPECT_THAT(Figures().AddUnavailable("", {}, "no kubectl"), Is({kCannotTell}));
}

TEST(RateMatchers, NeedAtLeastOneAndHoldOfEvery) {
  const Figures rates = LowSteal().Cpu(Guest(), 0.5).Cpu(Guest("2"), 0.1);
  EXPECT_THAT(rates, HasRate(metric::kContainerUsage, {"srv1"}, 0.5));
  EXPECT_THAT(rates, Not(HasRate(metric::kContainerUsage, {}, 0.5)));
  EXPECT_THAT(rates, Not(HasRate(metric::kContainerUsage, {"srv3"}, _)));
  EXPECT_THAT(rates, HasInterval(metric::kContainerUsage, {}, 12));
  EXPECT_THAT(rates, Not(HasInterval(metric::kContainerUsage, {}, 60)));
  EXPECT_THAT(rates, Not(HasDiagnosis({}, {kNoneOfThese})));
  EXPECT_THAT(rates, Not(HasDiagnosis({"srv3"}, {kCannotTell})));
}

TEST(RateMatchers, LacksRateNeedsAReason) {
  const auto lacks = LacksRate(metric::kContainerUsage, Guest(), HasSubstr("cut"));
  EXPECT_THAT(Figures().AddUnavailable("", {"srv1"}, "cut"), lacks);
  EXPECT_THAT(Figures().AddUnavailable(metric::kContainerUsage, Guest(), "cut"), lacks);
  EXPECT_THAT(Rates{}, Not(lacks));
  EXPECT_THAT(Figures().AddUnavailable("", {"srv1"}, "stale"), Not(lacks));
  EXPECT_THAT(Figures().AddUnavailable("", {"srv2"}, "cut"), Not(lacks));
  EXPECT_THAT(Figures().AddUnavailable("", {"srv1"}, "cut", Source::kProcStat), Not(lacks));
  EXPECT_THAT(Figures().AddUnavailable(metric::kLimit, Guest(), "cut"), Not(lacks));
  EXPECT_THAT(Figures().AddUnavailable("", {"srv1"}, "cut").NextReading().Cpu(Guest(), 1),
              Not(lacks));
}

}  // namespace whelk::rates::diagnosing
