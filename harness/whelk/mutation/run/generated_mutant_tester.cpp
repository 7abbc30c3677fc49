#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include <whelk/mutation/run/generated_mutant_tester.hpp>
#include <whelk/mutation/run/named_mutant_tester.hpp>
#include <whelk/mutation/run/text_check.hpp>
#include <whelk/mutation/score.hpp>

namespace whelk {
namespace {

// Most mutants are killed by one of the first tests, so those run alone. The remaining tests run in
// groups of increasing size.
constexpr std::size_t kTriedAlone = 2;
constexpr std::size_t kGrowth = 8;
constexpr std::size_t kLargestGroup = 64;

// The variable exists so that verdicts can be compared with and without skipping.
bool SkipsUnaffectedTests() {
  static const bool kSkips = std::getenv("WHELK_RUN_UNAFFECTED_TESTS") == nullptr;
  return kSkips;
}

// `never` says what no test makes happen, and is empty if a test may have triggered the mutant.
void ExplainSurvival(MutantResult& result, const std::string& never) {
  result.survival = never.empty() ? SurvivalKind::kNotChecked : SurvivalKind::kNeverTriggered;
  result.reason.insert(
      0, fmt::format("{}: {}\n", Name(result.survival),
                     never.empty() ? "no test that reaches this code notices the change" : never));
}

}  // namespace

std::vector<MutantResult> GeneratedMutantTester::Try(std::span<const Candidate* const> candidates) {
  std::vector<Search> searches;
  searches.reserve(candidates.size());
  for (const Candidate* candidate : candidates) searches.push_back(Start(*candidate));
  PassedControls controls;
  std::vector<MutantResult> results;
  results.reserve(searches.size());
  for (Search& search : searches) {
    Finish(search, controls);
    results.push_back(std::move(search.result));
  }
  return results;
}

GeneratedMutantTester::Search GeneratedMutantTester::Start(const Candidate& candidate) {
  MutantResult result{.mutant = candidate.mutant, .cached = true};
  for (const std::size_t test : coverage_.Covering(candidate)) {
    result.covered_by.push_back(executor_.tests()[test].id);
  }
  result.verdict = result.covered_by.empty() ? Verdict::kNotCovered : Verdict::kSurvived;

  std::vector<std::size_t> order = coverage_.TestOrder(candidate);
  if (SkipsUnaffectedTests()) {
    std::erase_if(order, [&](std::size_t test) { return coverage_.IsUnaffected(test, candidate); });
  }
  for (const std::size_t killer : killers_) {
    const auto found = std::ranges::find(order, killer);
    if (found != order.end()) std::rotate(order.begin(), found, found + 1);
  }
  Search search{&candidate, std::move(result), std::move(order)};
  RunToNextFailure(search);
  // A test of the text fails with most mutants, and kills none.
  if (search.unconfirmed && !coverage_.UseOf(search.unconfirmed->test, candidate).reads_file) {
    killers_.push_back(search.unconfirmed->test);
  }
  return search;
}

void GeneratedMutantTester::Finish(Search& search, PassedControls& controls) {
  const Candidate& candidate = *search.candidate;
  MutantResult& result = search.result;
  // Only the first failure came before the shared runs.
  for (PassedControls* shared = &controls; search.unconfirmed; shared = nullptr) {
    Failure failure = *std::exchange(search.unconfirmed, std::nullopt);
    Record(failure.test, std::move(failure.run), shared, search);
    if (!IsCaught(result)) RunToNextFailure(search);
  }
  if (result.verdict == Verdict::kNotCovered) result.reason = coverage_.WhyNotRun(candidate);
  if (result.verdict == Verdict::kSurvived)
    ExplainSurvival(result, coverage_.WhyNeverTriggered(candidate));
  result.cached = result.cached && result.tests_run > 0;
}

void GeneratedMutantTester::RunToNextFailure(Search& search) {
  while (!search.order.empty() && !search.unconfirmed) {
    const std::optional<std::size_t> test = NextTestToRunAlone(search);
    if (!test) continue;
    TestRun run =
        executor_.StartMutated(*test, search.candidate->mutant, LimitFor({*test}), worker_);
    if (WentWrong(run.outcome)) {
      search.unconfirmed = Failure{*test, std::move(run)};
    } else {
      Record(*test, std::move(run), nullptr, search);
    }
  }
}

void GeneratedMutantTester::Record(std::size_t test, TestRun run, PassedControls* controls,
                                   Search& search) {
  const Candidate& candidate = *search.candidate;
  MutantResult& result = search.result;
  const std::string& id = executor_.tests()[test].id;
  const std::chrono::nanoseconds limit = LimitFor({test});
  run = executor_.FinishMutated(test, candidate.mutant, limit, worker_, std::move(run), controls);
  AddRunCost(result, run, 1);
  if (run.doubt != TestRun::Doubt::kNone) {
    result.verdict = Verdict::kFlaky;
    result.reason += DescribeDoubt(id, run.doubt);
    return;
  }
  if (run.outcome == Outcome::kCrashed)
    result.reason += id + " crashes, which does not count as a kill\n";
  result.reason += DescribeUnenforcedChecks(run, {test}, executor_, worker_);
  if (run.outcome != Outcome::kFailed && run.outcome != Outcome::kTimedOut) return;

  if (FailsBecauseOfText(test, candidate, coverage_, executor_, limit, worker_)) {
    if (result.verdict != Verdict::kFlaky) result.verdict = Verdict::kTextOnly;
    result.reason += id + " fails only because it reads the source as text\n";
    return;
  }
  const bool failed = run.outcome == Outcome::kFailed;
  result.verdict = failed ? Verdict::kKilled : Verdict::kTimeout;
  result.reason =
      failed ? "" : id + ' ' + (run.excess.empty() ? "runs out of time" : run.excess) + '\n';
  result.killed_by = {id};
  // The probes may have stopped the test before it reached the statement.
  if (std::ranges::count(result.covered_by, id) == 0) result.covered_by.push_back(id);
}

// Only a test that ran alone kills. In a group, it may fail because of what another test left.
std::optional<std::size_t> GeneratedMutantTester::NextTestToRunAlone(Search& search) {
  std::vector<std::size_t>& order = search.order;
  MutantResult& result = search.result;
  std::vector group{order.front()};
  if (search.grouping && result.tests_run >= kTriedAlone) {
    const std::size_t size = std::min(result.tests_run * kGrowth, kLargestGroup);
    for (auto next = order.begin() + 1; next != order.end() && group.size() < size; ++next) {
      if (executor_.MayRunTogether(group.front(), *next)) group.push_back(*next);
    }
  }
  std::size_t suspect = group.front();
  if (group.size() > 1) {
    const TestRun run = executor_.RunTogether(group, result.mutant, LimitFor(group), worker_);
    search.grouping = !WentWrong(run.outcome);
    AddRunCost(result, run, search.grouping ? group.size() : 0);
    if (search.grouping) {
      result.reason += DescribeUnenforcedChecks(run, group, executor_, worker_);
      std::erase_if(order, [&](std::size_t test) { return std::ranges::count(group, test) > 0; });
      return std::nullopt;
    }
    for (const std::size_t test : executor_.catalog().Find(run.failed_test)) {
      if (std::ranges::count(group, test) > 0) suspect = test;
    }
  }
  std::erase(order, suspect);
  return suspect;
}

// A group that times out is only split up, so its limit can be tighter.
std::chrono::nanoseconds GeneratedMutantTester::LimitFor(const std::vector<std::size_t>& tests) {
  std::chrono::nanoseconds longest{};
  std::chrono::nanoseconds sum{};
  for (const std::size_t test : tests) {
    const TestRun baseline = executor_.Baseline(test, worker_);
    longest = std::max(longest, TimeLimit(baseline, executor_.setup().project, /*generated=*/true));
    sum += baseline.duration;
  }
  return tests.size() == 1 ? longest : longest + (2 * sum);
}

}  // namespace whelk
