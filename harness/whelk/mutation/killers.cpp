#include <set>

#include <whelk/mutation/killers.hpp>
#include <whelk/mutation/trial.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/support/error.hpp>

namespace whelk {
namespace {

std::vector<std::size_t> TestsToTry(const TestBench& bench, const std::vector<std::string>& names) {
  std::set<std::size_t> tests;
  for (std::size_t test = 0; names.empty() && test < bench.tests().size(); ++test)
    tests.insert(test);
  for (const std::string& name : names) {
    const std::vector<std::size_t> found = bench.Find(name);
    if (found.empty()) throw Error(bench.NoSuchTest(name));
    tests.insert(found.begin(), found.end());
  }
  return {tests.begin(), tests.end()};
}

}  // namespace

Killers FindKillers(BenchSetup setup, const Mutant& mutant, const std::vector<std::string>& names) {
  setup.originals[mutant.file] = *mutant.source;
  TestBench bench(std::move(setup));
  Killers found{.killers = {}, .all_tests = bench.tests(), .failing_unmutated = {}};
  const std::vector<std::size_t> tests = TestsToTry(bench, names);
  Schedule(tests.size(), bench.setup().jobs, [&](std::size_t index, std::size_t worker) {
    const std::size_t test = tests[index];
    const Outcome outcome = ChangedOutcome(test, mutant, bench, worker).outcome;
    const bool broken = outcome == Outcome::kSkipped &&
                        bench.Baseline(test, worker).outcome != Outcome::kPassed &&
                        bench.Baseline(test, worker).outcome != Outcome::kSkipped;
    return Delivery([&, test, outcome, broken] {
      if (outcome == Outcome::kFailed) found.killers.push_back(bench.tests()[test]);
      if (broken) found.failing_unmutated.push_back(bench.tests()[test]);
      return true;
    });
  });
  return found;
}

}  // namespace whelk
