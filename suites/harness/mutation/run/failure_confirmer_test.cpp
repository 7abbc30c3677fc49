#include <gmock/gmock.h>

#include <whelk/mutation/run/failure_confirmer.hpp>

namespace whelk {
namespace {

using namespace std::chrono_literals;
using Doubt = TestRun::Doubt;

// Plays the runs of one test from a script with one letter for each: Pass, Fail, Timeout or Crash.
// After the script, every run passes.
class Confirmation : public testing::Test {
 protected:
  // The first letter is the failure to confirm.
  TestRun Confirm(FailureConfirmer& confirmer, std::string outcomes,
                  PassedControls* shared = nullptr) {
    script = std::move(outcomes);
    runs.clear();
    return confirmer.Confirm(0, Next(), 3s, Player('m', 'M'), Player('u', 'U'), shared);
  }

  FailureConfirmer isolated{/*workers_can_collide=*/false};
  FailureConfirmer colliding{/*workers_can_collide=*/true};
  // One letter for each repeated run: mutated or unmutated, in capitals if it was exclusive.
  std::string runs;
  std::chrono::nanoseconds duration{};
  std::chrono::nanoseconds last_limit{};

 private:
  TestRun Next() {
    const char letter = script.empty() ? 'P' : script.front();
    script.erase(0, 1);
    const std::map<char, Outcome> outcomes{{'P', Outcome::kPassed},
                                           {'F', Outcome::kFailed},
                                           {'T', Outcome::kTimedOut},
                                           {'C', Outcome::kCrashed}};
    return {{.outcome = outcomes.at(letter), .output = "disk full", .duration = duration}};
  }

  RepeatRun Player(char shared, char exclusive) {
    return [=, this](std::chrono::nanoseconds limit, Concurrency concurrency) {
      runs += concurrency == Concurrency::kShared ? shared : exclusive;
      last_limit = limit;
      return Next();
    };
  }

  std::string script;
};

MATCHER_P2(IsRun, outcome, doubt, "") { return arg.outcome == outcome && arg.doubt == doubt; }

TEST_F(Confirmation, AFailureCountsIfItRepeatsAfterAnUnmutatedPass) {
  EXPECT_THAT(Confirm(isolated, "FFPF"), IsRun(Outcome::kFailed, Doubt::kNone));
  EXPECT_EQ(runs, "mum");
  EXPECT_THAT(Confirm(isolated, "FPF"), IsRun(Outcome::kFailed, Doubt::kNone));
  EXPECT_EQ(runs, "um");
}

TEST_F(Confirmation, EarlierFailuresShareAnUnmutatedPass) {
  PassedControls shared{{0, 1s}};
  Confirm(isolated, "FFPF", &shared);
  EXPECT_EQ(runs, "mum") << "the repeat of a first failure comes after the shared run";
  EXPECT_THAT(Confirm(isolated, "FF", &shared), IsRun(Outcome::kFailed, Doubt::kNone));
  EXPECT_EQ(runs, "m");
  EXPECT_THAT(Confirm(isolated, "TPT", &shared), IsRun(Outcome::kTimedOut, Doubt::kNone));
  EXPECT_EQ(runs, "um");
  EXPECT_THAT(Confirm(isolated, "FCPC", &shared), IsRun(Outcome::kCrashed, Doubt::kNone));
  EXPECT_EQ(runs, "mum");
}

TEST_F(Confirmation, AnUnmutatedFailureMakesTheTestFlakyFromThenOn) {
  EXPECT_EQ(Confirm(isolated, "FFF").doubt, Doubt::kFlakyTest);
  EXPECT_THAT(isolated.flaky_tests(), testing::ElementsAre(testing::Pair(0, "disk full")));
  EXPECT_EQ(Confirm(isolated, "FPF").doubt, Doubt::kFlakyTest);
  EXPECT_EQ(runs, "");
}

TEST_F(Confirmation, ATestThatFailsOnEverySecondRunIsFlaky) {
  EXPECT_EQ(Confirm(isolated, "FPFPFP").doubt, Doubt::kFlakyTest);
}

TEST_F(Confirmation, MixedResultsWithAMutantDoNotBlameAStableTest) {
  EXPECT_EQ(Confirm(isolated, "FFPP").doubt, Doubt::kMixedResults);
  EXPECT_EQ(runs, "mum" + std::string(10, 'u'));
  EXPECT_THAT(Confirm(isolated, "FPF"), IsRun(Outcome::kFailed, Doubt::kNone));
  EXPECT_EQ(Confirm(isolated, "FPTPCPF").doubt, Doubt::kMixedResults);
}

TEST_F(Confirmation, ATimeoutIsRepeatedWithALimitThatFitsTheLoad) {
  duration = 2s;
  EXPECT_THAT(Confirm(isolated, "TPP"), IsRun(Outcome::kPassed, Doubt::kNone));
  EXPECT_EQ(last_limit, 20s);
  EXPECT_THAT(Confirm(isolated, "TPT"), IsRun(Outcome::kTimedOut, Doubt::kNone));
}

TEST_F(Confirmation, WhenWorkersCanCollideOnlyExclusiveRunsDecide) {
  EXPECT_THAT(Confirm(colliding, "FFFPP"), IsRun(Outcome::kPassed, Doubt::kNone));
  EXPECT_EQ(runs, "muUM" + std::string(10, 'U'));
  EXPECT_THAT(Confirm(colliding, "FPF"), IsRun(Outcome::kFailed, Doubt::kNone));
  EXPECT_EQ(runs, "uM");
}

}  // namespace
}  // namespace whelk
