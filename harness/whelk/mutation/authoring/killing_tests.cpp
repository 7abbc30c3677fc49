#include <algorithm>
#include <set>

#include <whelk/mutation/authoring/killing_tests.hpp>
#include <whelk/mutation/run/named_mutant_tester.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/support/error.hpp>

namespace whelk {
namespace {

std::vector<std::size_t> TestsToTry(const TestExecutor& executor,
                                    const std::vector<std::string>& names) {
  std::set<std::size_t> tests;
  for (std::size_t test = 0; names.empty() && test < executor.tests().size(); ++test)
    tests.insert(test);
  for (const std::string& name : names) {
    if (const auto problem = executor.catalog().CheckName(name)) throw Error(*problem);
    std::ranges::copy(executor.catalog().Find(name), std::inserter(tests, tests.end()));
  }
  return {tests.begin(), tests.end()};
}

}  // namespace

KillingTests FindKillingTests(ExecutorSetup setup, const Mutant& mutant,
                              const std::vector<std::string>& names) {
  setup.originals[mutant.file] = *mutant.source;
  setup.sources = {setup.project.root / mutant.file};
  TestExecutor executor(std::move(setup));
  KillingTests found{.all_tests = executor.tests()};
  const std::vector<std::size_t> tests = TestsToTry(executor, names);
  Schedule(tests.size(), executor.setup().jobs, [&](std::size_t index, std::size_t worker) {
    const std::size_t test = tests[index];
    // Most tests pass with the mutant, and those need no baseline.
    const auto limit = TimeLimit({}, executor.setup().project, /*generated=*/false);
    const Outcome outcome = executor.PassesWith(test, mutant, limit, worker)
                                ? Outcome::kPassed
                                : RunAnyTest(test, mutant, executor, worker).outcome;
    const bool broken =
        outcome == Outcome::kSkipped && WentWrong(executor.Baseline(test, worker).outcome);
    return Delivery([&, test, outcome, broken] {
      if (outcome == Outcome::kFailed) found.killers.push_back(executor.tests()[test]);
      if (outcome == Outcome::kTimedOut) found.timing_out.push_back(executor.tests()[test]);
      if (broken) found.failing_unmutated.push_back(executor.tests()[test]);
      return true;
    });
  });
  for (const FlakyTest& flaky : executor.FlakyTests()) {
    found.failing_unmutated.push_back(*std::ranges::find(found.all_tests, flaky.id, &TestCase::id));
  }
  return found;
}

std::vector<std::string> KillerNames(const KillingTests& found) {
  std::vector<std::string> chosen;
  for (const TestCase& killer : found.killers) {
    std::string best = killer.id;
    for (const std::string& name : killer.names) {
      const auto has_name = [&](const TestCase& test) {
        return std::ranges::find(test.names, name) != test.names.end();
      };
      const auto is_other_test = [&](const TestCase& test) {
        return has_name(test) && (test.file != killer.file || test.line != killer.line);
      };
      if (name.size() < best.size() && std::ranges::none_of(found.all_tests, is_other_test) &&
          std::ranges::none_of(found.failing_unmutated, has_name)) {
        best = name;
      }
    }
    if (std::ranges::find(chosen, best) == chosen.end()) chosen.push_back(best);
  }
  return chosen;
}

}  // namespace whelk
