// Which tests reach a generated mutant, and which of them is likeliest to kill it.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include <whelk/mutation/roster.hpp>
#include <whelk/mutation/test_executor.hpp>
#include <whelk/mutation/test_ranker.hpp>

namespace whelk {

// Once every test has been noted, any thread may ask.
class CoverageIndex {
 public:
  CoverageIndex(const std::vector<Candidate>& roster, const TestExecutor& executor);

  const ProbedSources& sources() const { return sources_; }

  // Takes in the probed run of a test that passes with no probes.
  void Note(std::size_t test, const TestRun& probed);

  // The tests that run the mutant's statement, in the order of the suites.
  std::vector<std::size_t> Covering(const Candidate& candidate) const;

  // Those, likeliest killer first, and then the tests that only read its file as text. The order
  // depends on no timing.
  std::vector<std::size_t> TestOrder(const Candidate& candidate) const;

 private:
  struct Noted {
    Trace trace;
    // It does not pass with probes, so it may have stopped short of what it really runs.
    bool disturbed = false;
  };

  const std::vector<TestCase>& tests_;
  ProbedSources sources_;
  TestRanker ranker_;
  std::map<std::size_t, Noted> noted_;
};

}  // namespace whelk
