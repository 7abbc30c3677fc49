#include <whelk/mutation/run/copy_hints.hpp>
#include <whelk/mutation/run/test_executor.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

using std::chrono::nanoseconds;

std::vector<TestCatalog::Listing> ListSuites(const ExecutorSetup& setup, WorkspaceRunner& runner) {
  std::vector<TestCatalog::Listing> listings;
  listings.reserve(setup.suites.size());
  for (const auto& suite : setup.suites) listings.push_back({suite.get(), runner.List(*suite)});
  return listings;
}

}  // namespace

TestExecutor::TestExecutor(ExecutorSetup setup)
    : setup_(std::move(setup)),
      runner_(setup_),
      cache_(setup_, runner_),
      catalog_(ListSuites(setup_, runner_)),
      confirmer_(setup_.jobs > 1 && setup_.confinement->name().empty()) {}

bool TestExecutor::CanMutate(const fs::path& file) const {
  const auto entry = manifest().find(ContentName(manifest(), "./" + file.string()));
  return entry != manifest().end() && entry->second.kind == TreeEntry::Kind::kCopy;
}

TestRun TestExecutor::Baseline(std::size_t test, std::size_t worker) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = baselines_.find(test); known != baselines_.end()) return known->second;
  }
  TestRun run = RunUnmutated(test, worker);
  if (WentWrong(run.outcome)) {
    run.output = Indent(run.output, "") + PathAboveRootHint(run.output, setup_.project.root);
  }
  if (confirmer_.IsFlaky(test)) cache_.Forget(RequestFor({test}));
  cache_.Validate(RequestFor({test}), run);
  const std::scoped_lock lock(mutex_);
  return baselines_.emplace(test, std::move(run)).first->second;
}

TestRun TestExecutor::RunUnmutated(std::size_t test, std::size_t worker) {
  RunRequest request = RequestFor({test});
  const RepeatRun alone = Repeater(request, worker);
  const auto run_exclusively = [&] { return alone(request.time_limit, Concurrency::kExclusive); };
  TestRun run = runner_.Run(request, worker);
  if (run.outcome == Outcome::kFailed && confirmer_.workers_can_collide()) {
    run = run_exclusively();
    if (run.outcome == Outcome::kPassed) {
      confirmer_.CheckStability(test, TimeLimit(run, setup_.project, /*generated=*/false), alone);
    }
  }

  const bool may_need_earlier = run.outcome == Outcome::kFailed || run.outcome == Outcome::kSkipped;
  if (!may_need_earlier || !catalog_.HasEarlierTests(test)) return run;
  const Outcome expected = OutcomeAfterEarlierTests(test, worker);
  if (WentWrong(expected) || expected == run.outcome) return run;
  // The first result may have been chance, which has nothing to do with the earlier tests.
  if (TestRun again = run_exclusively(); again.outcome == Outcome::kPassed) {
    confirmer_.MarkFlaky(test, run);
    return again;
  }
  request.after_earlier_tests = true;
  request.concurrency = confirmer_.decisive_concurrency();
  TestRun in_order = runner_.Run(request, worker);
  if (WentWrong(in_order.outcome)) return run;
  const std::scoped_lock lock(mutex_);
  need_earlier_tests_.insert(test);
  return in_order;
}

// Running the earlier tests for each test that fails or skips would take quadratic time, so the
// second question about a file runs the whole file.
Outcome TestExecutor::OutcomeAfterEarlierTests(std::size_t test, std::size_t worker) {
  const TestCase& listed = catalog_.AsListed(test);
  const std::scoped_lock lock(in_order_mutex_);
  const auto [file, first] = in_order_.try_emplace(listed.file);
  std::map<std::string, Outcome>& outcomes = file->second;
  if (!outcomes.contains(listed.id)) {
    const std::size_t last = first ? test : catalog_.LastInSameFile(test);
    RunRequest request = RequestFor({last});
    request.after_earlier_tests = true;
    request.concurrency = confirmer_.decisive_concurrency();
    outcomes.merge(runner_.Run(request, worker).by_test);
    // A test has no outcome if a hook failed.
    for (std::size_t each = test; each <= last; ++each) {
      outcomes.try_emplace(catalog_.AsListed(each).id, Outcome::kFailed);
    }
  }
  return outcomes.at(listed.id);
}

TestRun TestExecutor::RunProbed(std::size_t test, const ProbedSources& sources,
                                nanoseconds time_limit, std::size_t worker) {
  RunRequest request = RequestFor({test});
  request.probed = &sources;
  request.time_limit = time_limit;
  TestRun run = Confirm(test, request, worker, runner_.Run(request, worker));
  cache_.Validate(request, run);
  return run;
}

TestRun TestExecutor::RunMutated(std::size_t test, const Mutant& mutant, nanoseconds time_limit,
                                 std::size_t worker) {
  return FinishMutated(test, mutant, time_limit, worker,
                       StartMutated(test, mutant, time_limit, worker), nullptr);
}

TestRun TestExecutor::StartMutated(std::size_t test, const Mutant& mutant, nanoseconds time_limit,
                                   std::size_t worker) {
  const RunRequest request = RequestFor({test}, mutant, time_limit);
  if (std::optional<TestRun> known = cache_.Find(request)) return *known;
  return runner_.Run(request, worker);
}

TestRun TestExecutor::FinishMutated(std::size_t test, const Mutant& mutant, nanoseconds time_limit,
                                    std::size_t worker, TestRun run, PassedControls* controls) {
  if (run.cached) return run;
  const RunRequest request = RequestFor({test}, mutant, time_limit);
  run = Confirm(test, request, worker, std::move(run), controls);
  cache_.Store(request, run);
  return run;
}

TestRun TestExecutor::Confirm(std::size_t test, const RunRequest& request, std::size_t worker,
                              TestRun run, PassedControls* controls) {
  if (!WentWrong(run.outcome)) return run;
  run = confirmer_.Confirm(test, std::move(run), request.time_limit, Repeater(request, worker),
                           Repeater(RequestFor({test}), worker), controls);
  if (run.doubt == TestRun::Doubt::kFlakyTest) cache_.Forget(request);
  return run;
}

TestRun TestExecutor::RunTogether(const std::vector<std::size_t>& tests, const Mutant& mutant,
                                  nanoseconds time_limit, std::size_t worker) {
  const RunRequest request = RequestFor(tests, mutant, time_limit);
  if (std::optional<TestRun> known = cache_.Find(request)) return *known;
  TestRun run = runner_.Run(request, worker);
  cache_.Store(request, run);
  return run;
}

bool TestExecutor::MayRunTogether(std::size_t test, std::size_t other) {
  return &catalog_.SuiteOf(test) == &catalog_.SuiteOf(other) && !NeedsEarlierTests(test) &&
         !NeedsEarlierTests(other);
}

bool TestExecutor::PassesWith(std::size_t test, const Mutant& mutant, nanoseconds time_limit,
                              std::size_t worker) {
  return runner_.Run(RequestFor({test}, mutant, time_limit), worker).outcome == Outcome::kPassed;
}

std::vector<FlakyTest> TestExecutor::FlakyTests() const {
  std::vector<FlakyTest> flaky;
  for (const auto& [test, output] : confirmer_.flaky_tests()) {
    flaky.push_back({tests()[test].id, output});
  }
  return flaky;
}

bool TestExecutor::NeedsEarlierTests(std::size_t test) {
  const std::scoped_lock lock(mutex_);
  return need_earlier_tests_.contains(test);
}

RunRequest TestExecutor::RequestFor(const std::vector<std::size_t>& tests) {
  RunRequest request{.suite = &catalog_.SuiteOf(tests.front()),
                     .after_earlier_tests = NeedsEarlierTests(tests.front())};
  for (const std::size_t test : tests) request.tests.push_back(catalog_.AsListed(test));
  return request;
}

RunRequest TestExecutor::RequestFor(const std::vector<std::size_t>& tests, const Mutant& mutant,
                                    nanoseconds time_limit) {
  RunRequest request = RequestFor(tests);
  request.mutant = &mutant;
  request.time_limit = time_limit;
  return request;
}

RepeatRun TestExecutor::Repeater(RunRequest request, std::size_t worker) {
  return [this, request = std::move(request), worker](nanoseconds time_limit,
                                                      Concurrency concurrency) {
    RunRequest repeated = request;
    repeated.time_limit = time_limit;
    repeated.concurrency = concurrency;
    return runner_.Run(repeated, worker);
  };
}

}  // namespace whelk
