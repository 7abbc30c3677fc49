#include <algorithm>

#include <whelk/mutation/hunt.hpp>
#include <whelk/mutation/trial.hpp>

namespace whelk {

MutantResult Hunt::Try(const Candidate& candidate) {
  MutantResult result{.mutant = candidate.mutant, .cached = true};
  for (const std::size_t test : reach_.Covering(candidate)) {
    result.covered_by.push_back(bench_.tests()[test].id);
  }
  result.verdict = result.covered_by.empty() ? Verdict::kNotCovered : Verdict::kSurvived;

  std::vector<std::size_t> lineup = reach_.Lineup(candidate);
  for (const std::size_t killer : killers_) {
    const auto found = std::ranges::find(lineup, killer);
    if (found != lineup.end()) std::rotate(lineup.begin(), found, found + 1);
  }
  for (const std::size_t test : lineup) {
    const std::string& id = bench_.tests()[test].id;
    const auto limit =
        TimeLimit(bench_.Baseline(test, worker_), bench_.setup().project, /*generated=*/true);
    const BenchResult run = bench_.Run(test, candidate.mutant, limit, worker_);
    ++result.tests_run;
    result.duration += run.duration;
    result.cached = result.cached && run.cached;
    if (run.outcome == Outcome::kCrashed) result.reason += id + " crashes, which kills nothing\n";
    if (run.outcome != Outcome::kFailed && run.outcome != Outcome::kTimedOut) continue;

    const bool killed = run.outcome == Outcome::kFailed;
    result.verdict = killed ? Verdict::kKilled : Verdict::kTimeout;
    result.reason =
        killed ? "" : id + (run.excess.empty() ? " runs out of time" : ' ' + run.excess) + '\n';
    if (killed) result.killed_by = {id};
    // A test that reads the file as text reaches the mutant in its own way.
    if (std::ranges::count(result.covered_by, id) == 0) result.covered_by.push_back(id);
    killers_.push_back(test);
    break;
  }
  result.cached = result.cached && result.tests_run > 0;
  return result;
}

}  // namespace whelk
