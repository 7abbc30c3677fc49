#include <whelk/mutation/killers.hpp>
#include <whelk/mutation/trial.hpp>
#include <whelk/suite/scheduler.hpp>

namespace whelk {

Killers FindKillers(BenchSetup setup, const Mutant& mutant) {
  setup.originals[mutant.file] = *mutant.source;
  TestBench bench(std::move(setup));
  Killers found{.killers = {}, .all_tests = bench.tests(), .failing_unmutated = {}};
  Schedule(bench.tests().size(), bench.setup().jobs, [&](std::size_t test, std::size_t worker) {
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
