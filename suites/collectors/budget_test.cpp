// Tests the phase's worst-case duration on the virtual clock, with every read at its slowest.
#include <algorithm>
#include <iterator>
#include <set>

#include "fixture.hpp"

namespace whelk::collectors {
namespace {

// The limits of the CI job around the phase: the time for a collector that starts just before the
// deadline, the time for the snapshot that follows, and the total time that the job has left.
constexpr Duration kLastCollector = 680s;
constexpr Duration kSnapshot = 390s;
constexpr Duration kTimeLeft = 1500s;

Journal::const_iterator FindCall(Journal::const_iterator from, const Journal& calls,
                                 const CallMatcher& call) {
  return std::find_if(from, calls.end(), Matches(call));
}

// Returns the longest time that these calls could take. A call without a timeout is unlimited.
Duration WorstCaseDuration(const Journal& calls) {
  Duration sum{};
  for (const Call& call : calls) sum += call.bound ? call.bound->total() : Duration(24h);
  return sum;
}

Duration Span(const Journal& calls) {
  return calls.back().time + calls.back().took - calls.front().time;
}

}  // namespace

class Budget : public LibraryTest {
 protected:
  // Every collector reaches its limit of nodes. A listing answers at the last moment, and any other
  // read hangs until it is killed.
  Budget() {
    GrowTo(7);
    On(IsBounded(), Reply().IgnoreTerm().ThenHang());
    On(AllOf(IsBounded(), Listing()),
       [this](const Call& call) { return Healthy(call).After(call.bound->limit - 1ms); });
  }

  static Journal ClusterCalls(const RunResult& run) {
    Journal calls;
    std::copy_if(run.calls.begin(), run.calls.end(), std::back_inserter(calls),
                 Matches(ClusterCall()));
    return calls;
  }

  // Runs the phase, and returns the cluster calls of its CPU pair, or none if the pair did not run.
  Journal PairEndingWith(const CallMatcher& last) {
    const Journal calls = ClusterCalls(RunPhase());
    const auto first_read =
        FindCall(FindCall(calls.begin(), calls, ConsoleRead()), calls, CadvisorRead());
    const auto end = std::find_if(calls.rbegin(), calls.rend(), Matches(last)).base();
    if (first_read >= end) return {};
    return {first_read - 1, end};  // Include the listing that precedes the first read.
  }

  // Throws, and so fails the test, if there is no such number.
  Duration DefaultBudget() {
    return std::chrono::seconds(
        std::stoi(box.Eval(R"(echo "$COZY_DIAG_PHASE_BUDGET_DEFAULT")").out));
  }
};
WHELK_TEST_IN_ALL_SHELLS(Budget);

TEST_P(Budget, NothingIsReadTwiceAheadOfTheConsole) {
  const Journal calls = ClusterCalls(RunPhase());
  const auto console = FindCall(calls.begin(), calls, ConsoleRead());
  ASSERT_NE(console, calls.end());
  std::set<std::string> seen;
  for (const Call& call : Journal(calls.begin(), console)) {
    EXPECT_TRUE(seen.insert(call.CommandLine()).second) << call.CommandLine();
  }
  EXPECT_THAT(seen, Contains(HasSubstr("cadvisor")).Times(3));
}

TEST_P(Budget, NetworkCountersCannotSpendTheBudgetAlone) {
  const auto run = box.Call("cozy_capture_tenant_worker_network_counters");
  ASSERT_THAT(run, HasCalls(3U, CadvisorRead()));
  EXPECT_LE(run.elapsed, WorstCaseDuration(ClusterCalls(run)));
  EXPECT_LT(WorstCaseDuration(ClusterCalls(run)), DefaultBudget());
}

TEST_P(Budget, ConsoleAlwaysStarts) {
  OURS("a guarantee that the console starts");
  box.Stage("tenantkubeconfig-demo", "kind: Config\n");
  const Journal calls = ClusterCalls(RunPhase());
  const auto console = FindCall(calls.begin(), calls, ConsoleRead());
  ASSERT_NE(console, calls.end());
  EXPECT_LT(WorstCaseDuration({calls.begin(), console}), DefaultBudget());
}

TEST_P(Budget, PairFitsTheTimeForOneCollector) {
  box.Assign("COZY_DIAG_PHASE_BUDGET", "99999");
  const Journal pair = PairEndingWith(ProcStatRead());
  ASSERT_THAT(pair, SizeIs(16));
  EXPECT_EQ(WorstCaseDuration(pair), 16 * 25s);
  EXPECT_THAT(Span(pair), AllOf(Ge(12 * 25s), Le(412s), Le(kLastCollector)));
}

TEST_P(Budget, PairWithTheSummaryFitsTheTimeForOneCollector) {
  OURS("the summary collector");
  box.Assign("COZY_DIAG_PHASE_BUDGET", "99999");
  box.Assign("COZY_DIAG_KUBELET_SUMMARY", "1");
  const Journal pair = PairEndingWith(SummaryRead());
  ASSERT_THAT(pair, SizeIs(24));
  EXPECT_EQ(WorstCaseDuration(pair), 24 * 25s);
  EXPECT_THAT(Span(pair), AllOf(Ge(18 * 25s), Le(612s), Le(kLastCollector)));
}

TEST_P(Budget, ConsoleFitsTheTimeForOneCollector) {
  const auto run = box.Call("cozy_capture_tenant_serial_console");
  ASSERT_THAT(run, HasCalls(6U, ConsoleRead()));
  EXPECT_LE(WorstCaseDuration(ClusterCalls(run)), kLastCollector);
}

TEST_P(Budget, PhaseAndSnapshotFitTheJob) {
  const Duration budget = DefaultBudget();
  EXPECT_LE(budget + kLastCollector + kSnapshot, kTimeLeft);
  EXPECT_THAT(RunPhase(), AllOf(Succeeded(), Took(AllOf(Ge(budget), Le(budget + kLastCollector)))));
}

}  // namespace whelk::collectors
