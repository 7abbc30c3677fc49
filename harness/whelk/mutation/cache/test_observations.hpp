// Records what a test does without a mutant: its outcome, the files that it opens and the
// statements that it runs. The result cache merges these with earlier records to detect a change in
// the test.
#pragma once

#include <map>
#include <string>

#include <whelk/mutation/cache/project_inputs.hpp>
#include <whelk/mutation/run/test_run.hpp>

namespace whelk {

// What unmutated runs of a test have shown, by subject.
using Observations = std::map<std::string, std::string>;

// The outcome of a run without probes, and which of the project's files it opened.
Observations ObserveOutcome(const TestRun& run, const TreeManifest& manifest);

// Which statements a run with probes executed, for each function of the sources that it loaded. The
// names of the functions that ran are added to `functions_run`.
Observations ObserveCoverage(const ProbedSources& sources, const Trace& trace,
                             ProjectInputs& inputs, std::set<std::string>& functions_run);

// Adds `earlier` to `now`, except what concerns an older version of a function. Returns false if
// the two contradict each other.
bool MergeObservations(const Observations& earlier, Observations& now);

}  // namespace whelk
