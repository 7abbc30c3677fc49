// Writes and reads a mutation run as JSON, in version 2 of Stryker's
// mutation-testing-report-schema.
//
// For `whelk merge`, `config.mutants` has each id's `index`. In `config.baseline`, `known` has the
// indexes of accepted findings, and `obsolete` the obsolete entries. `config.flakyTests` has the
// output of each flaky test, by its id.
#pragma once

#include <filesystem>
#include <string>

#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

// Data that the schema has no field for is stored under `config`. The report does not say whether a
// result came from the cache, so that equal runs have equal reports.
class MutationJson : public MutationDocument {
 public:
  using MutationDocument::MutationDocument;

 private:
  std::string Render(const MutationRun& run) const override;
};

// Reads a report of this release or an earlier one. Throws an Error that names the file and the
// problem.
MutationRun ReadMutationJson(const std::filesystem::path& file);

}  // namespace whelk
