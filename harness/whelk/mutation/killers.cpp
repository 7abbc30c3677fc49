#include <algorithm>
#include <set>

#include <whelk/mutation/killers.hpp>
#include <whelk/mutation/named_mutant_tester.hpp>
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
    if (const std::string fault = executor.FaultOfName(name); !fault.empty()) throw Error(fault);
    std::ranges::copy(executor.Find(name), std::inserter(tests, tests.end()));
  }
  return {tests.begin(), tests.end()};
}

}  // namespace

Killers FindKillers(ExecutorSetup setup, const Mutant& mutant,
                    const std::vector<std::string>& names) {
  setup.originals[mutant.file] = *mutant.source;
  TestExecutor executor(std::move(setup));
  Killers found{.all_tests = executor.tests()};
  const std::vector<std::size_t> tests = TestsToTry(executor, names);
  Schedule(tests.size(), executor.setup().jobs, [&](std::size_t index, std::size_t worker) {
    const std::size_t test = tests[index];
    const Outcome outcome = ChangedOutcome(test, mutant, executor, worker).outcome;
    const bool broken =
        outcome == Outcome::kSkipped && WentWrong(executor.Baseline(test, worker).outcome);
    return Delivery([&, test, outcome, broken] {
      if (outcome == Outcome::kFailed) found.killers.push_back(executor.tests()[test]);
      if (outcome == Outcome::kTimedOut) found.timing_out.push_back(executor.tests()[test]);
      if (broken) found.failing_unmutated.push_back(executor.tests()[test]);
      return true;
    });
  });
  return found;
}

std::vector<std::string> KillerNames(const Killers& found) {
  std::vector<std::string> chosen;
  for (const TestCase& killer : found.killers) {
    std::string best = killer.id;
    for (const std::string& name : killer.names) {
      const auto answers = [&](const TestCase& test) {
        return std::ranges::find(test.names, name) != test.names.end();
      };
      const auto is_namesake = [&](const TestCase& test) {
        return answers(test) && (test.file != killer.file || test.line != killer.line);
      };
      if (name.size() < best.size() && std::ranges::none_of(found.all_tests, is_namesake) &&
          std::ranges::none_of(found.failing_unmutated, answers)) {
        best = name;
      }
    }
    if (std::ranges::find(chosen, best) == chosen.end()) chosen.push_back(best);
  }
  return chosen;
}

}  // namespace whelk
