// Records which tests reach each generated mutant, and orders them by their chance of killing it.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <vector>

#include <whelk/mutation/run/test_executor.hpp>
#include <whelk/mutation/run/test_ranker.hpp>
#include <whelk/mutation/select/mutant_selection.hpp>

namespace whelk {

// After all tests have been added, several threads may query the index at once.
class CoverageIndex {
 public:
  CoverageIndex(const std::vector<Candidate>& candidates, const TestExecutor& executor);

  const ProbedSources& sources() const { return sources_; }

  // Records the runs, without and with probes, of a test that passes without them.
  void Add(std::size_t test, const TestRun& plain, const TestRun& probed);

  struct SourceUse {
    bool runs_statement = false;
    // The test opens the source more often than it runs it.
    bool reads_file = false;
    bool fails_with_probes = false;
  };
  // Returns what a test does with the mutant's source.
  SourceUse UseOf(std::size_t test, const Candidate& candidate) const;

  // Whether a run with the probes of sources() ran the mutant's statement.
  bool Reaches(const Trace& trace, const Candidate& candidate) const;

  // If no test runs any line of the mutant's source, returns the likely cause, in whole lines.
  std::string WhyNotRun(const Candidate& candidate) const;

  // Returns the tests that run the mutant's statement, in the order of the suites.
  std::vector<std::size_t> Covering(const Candidate& candidate) const;

  // Returns the covering tests, with the most likely killer first, and then the tests that only
  // read the source as text or that fail with probes. The order does not depend on timing.
  std::vector<std::size_t> TestOrder(const Candidate& candidate) const;

  // Whether `test` certainly runs in the same way with the mutant as without it.
  bool IsUnaffected(std::size_t test, const Candidate& candidate) const;

  // If it is known that no test triggers the mutant, returns what never happens. Otherwise "".
  std::string WhyNeverTriggered(const Candidate& candidate) const;

 private:
  struct TestCoverage {
    Trace trace;
    // The test does not pass with probes, so it may have stopped before code that it normally runs.
    bool fails_with_probes = false;
    // The test's next run may take another path, or the test may look at a function's text.
    bool is_unpredictable = false;
  };

  // Returns the mutant's trigger if `test` is known not to meet it, or else null.
  const Trigger* UnmetTrigger(std::size_t test, const Candidate& candidate) const;

  bool OpensUnpredictableCode(const TreeUse& use);

  // A hard link has the probes of the file that it links to.
  std::filesystem::path SourceOf(const Candidate& candidate) const;

  const std::vector<TestCase>& tests_;
  const TreeManifest& manifest_;
  ProbedSources sources_;
  TestRanker ranker_;
  // By the mutant's id. A mutant whose trigger cannot be observed is absent.
  std::map<std::string, Trigger> triggers_;
  // By the name of each file that a test opened.
  std::map<std::string, bool> has_unpredictable_code_;
  std::map<std::size_t, TestCoverage> by_test_;
  std::vector<TreeUse> uses_;
  // The first probe of each source that some test runs.
  std::set<std::size_t> sources_run_;
};

}  // namespace whelk
